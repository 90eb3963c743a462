# Runs script.txt in each of the folders that are named, and leaves what came of it in result.json there.
for (folder in commandArgs(TRUE)) {
  setwd(folder)
  scope <- new.env()
  result <- list(warnings = list())
  noted <- function(warning) {
    result$warnings <<- c(result$warnings, conditionMessage(warning))
    invokeRestart("muffleWarning")
  }
  printed <- capture.output(tryCatch(
    invisible(withCallingHandlers(source("script.txt", scope), warning = noted)),
    error = function(error) invisible(result$error <<- conditionMessage(error))
  ))
  result$printed <- paste(printed, collapse = "\n")
  result$estimates <- I(as.numeric(scope$estimates))
  if (is.null(result$error) && grepl("Std\\. Error", result$printed))
    result$errors <- I(unname(sqrt(diag(if (is.null(scope$covariance)) vcov(scope$fit) else scope$covariance))))
  jsonlite::write_json(result, "result.json", auto_unbox = TRUE, digits = NA)
}
