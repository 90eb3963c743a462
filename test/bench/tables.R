# Writes real tables as FOLDER/NAME/train.csv and test.csv, split 70 to 30 at random, with the target named y.
# Each comes from the R package named beside it, whose manual credits those who collected it. Usage: Rscript tables.R FOLDER
folder <- commandArgs(trailingOnly = TRUE)[1]

# `target` is worked out among the table's columns. Those that it reads are left out, and so are `without`.
add <- function(name, source, package, target, without = NULL, only = NULL) {
  place <- new.env()
  data(list = source, package = package, envir = place)
  table <- as.data.frame(place[[source]])
  y <- eval(substitute(target), table)
  table <- table[if (is.null(only)) setdiff(names(table), c(all.vars(substitute(target)), without)) else only]
  table$y <- if (is.logical(y)) as.integer(y) else y
  table <- table[!is.na(y), ]
  set.seed(1)
  table <- table[sample(nrow(table), min(60000, nrow(table))), ]
  first <- seq_len(nrow(table)) <= 0.7 * nrow(table)
  dir.create(file.path(folder, name), recursive = TRUE)
  write.csv(table[first, ], file.path(folder, name, "train.csv"), row.names = FALSE, na = "")
  write.csv(table[!first, ], file.path(folder, name, "test.csv"), row.names = FALSE, na = "")
}

add("ames", "ames", "modeldata", Sale_Price > 160000)
add("attrition", "attrition", "modeldata", Attrition)
add("caravan", "ticdata", "kernlab", CARAVAN)
add("cells", "cells", "modeldata", class, "case")
add("concrete", "concrete", "modeldata", compressive_strength > 35)
add("credit", "credit_data", "modeldata", Status)
add("deliveries", "deliveries", "modeldata", time_to_delivery > 28)
add("dna", "DNA", "mlbench", Class)
add("hospital", "NMES1988", "AER", hospital > 0)
add("hotel", "hotel_rates", "modeldata", avg_price_per_room > 100, "arrival_date")
add("income", "income", "kernlab", as.integer(INCOME) > 5)
add("insured", "HealthInsurance", "AER", insurance)
add("job-length", "hpc_data", "modeldata", class)
add("late-flights", "flights", "nycflights13", arr_delay > 15,
    only = c("month", "day", "sched_dep_time", "sched_arr_time", "carrier", "origin", "dest", "distance"))
add("lending", "lending_club", "modeldata", Class)
add("letter-half", "LetterRecognition", "mlbench", as.integer(lettr) > 13)
add("light-chain", "flchain", "survival", death, c("futime", "chapter"))
add("mortgage", "HMDA", "AER", deny)
add("phone-churn", "mlc_churn", "modeldata", churn)
add("pima", "PimaIndiansDiabetes2", "mlbench", diabetes)
add("remote", "stackoverflow", "modeldata", Remote)
add("satellite", "Satellite", "mlbench", classes)
add("spam", "spam", "kernlab", type)
add("taxi", "taxi", "modeldata", tip)
add("telecom", "wa_churn", "modeldata", churn)
add("vehicle", "Vehicle", "mlbench", Class)
add("wages", "CPS1988", "AER", wage > 700)
