import { hasIndependentRows } from '../../../src/core/explain/collection';
import { eventOf } from '../../../src/core/family/response';
import { count, percent, pValue, signed, significant } from '../../../src/core/format';
import type { LikelihoodRatio } from '../../../src/core/results/on-request';
import type { ModelView } from '../../../src/protocol';
import { Figures, Fold } from '../../controls/sections';
import { Table, type Column } from '../../controls/table';
import { send } from '../../host';
import { figure, SOLVERS } from '../../wording';
import { Analysis, type ViewProps } from '../analysis';

export const TEST_COLUMNS: Column<LikelihoodRatio>[] = [
  { title: 'χ²', cell: (test) => significant(test.chiSquared) },
  { title: 'df', hint: 'Degrees of freedom', cell: (test) => count(test.degreesOfFreedom) },
  { title: 'p', cell: (test) => pValue(test.pValue) },
];

function Statistics({ model: { fit, solver, iterations, converged } }: { model: ModelView }) {
  const precise = (value: number) => significant(value, 5);
  return (
    <Figures
      figures={[
        ['Log-likelihood', precise(fit.logLikelihood)],
        ['Deviance', precise(fit.deviance)],
        ['Null deviance', precise(fit.nullDeviance)],
        ['AIC', figure(fit.aic, precise)],
        ['BIC', figure(fit.bic, precise)],
        ["McFadden's R²", significant(fit.mcFadden)],
        ["Nagelkerke's R²", significant(fit.nagelkerke)],
        ['Training AUC', figure(fit.auc)],
        ['Solver', SOLVERS[solver]],
        ['Iterations', count(iterations) + (converged ? '' : ', not converged')],
      ]}
    />
  );
}

function OnRequest({ state, model }: ViewProps) {
  const byWald = !hasIndependentRows(model);
  const byClass = eventOf(model.target) === null;
  return (
    <>
      <Fold id="column-tests" title="Column tests" detail="does each whole column matter?">
        <Analysis state={state} request={{ kind: 'columnTests' }}>
          {(tests) => (
            <Table
              label="Column tests"
              rows={tests}
              columns={[
                {
                  title: byWald ? 'Column' : 'Column left out',
                  text: true,
                  cell: (test) => test.column,
                },
                ...TEST_COLUMNS,
              ]}
            />
          )}
        </Analysis>
        <p class="caption">
          {byWald
            ? "Wald's test that all the column's coefficients are zero, with robust standard errors."
            : 'A likelihood-ratio test of the model against itself without the column.'}
        </p>
      </Fold>
      <Fold id="marginal-effects" title="Marginal effects" detail="in points of probability">
        <Analysis state={state} request={{ kind: 'marginalEffects' }}>
          {(effects) => (
            <Table
              label="Marginal effects"
              rows={effects}
              columns={[
                { title: 'Term', text: true, cell: (row) => (byClass ? `${row.name} → ${row.class}` : row.name) },
                { title: 'Points', cell: (row) => signed(100 * row.effect) },
                { title: 'Std. error', cell: (row) => figure(row.standardError, (error) => significant(100 * error)) },
              ]}
            />
          )}
        </Analysis>
        <p class="caption">
          The average change in probability, in percentage points: per unit of a number, or from the reference to a
          level.
          {model.options.derived.some(({ kind }) => kind === 'rules') &&
            " A number's jumps at a rule's thresholds are not counted: its chart shows them."}
        </p>
      </Fold>
      {!byClass && model.target.family !== 'trials' && (
        <Fold id="influential-rows" title="Influential rows" detail="by Cook's distance">
          <Analysis state={state} request={{ kind: 'influence' }}>
            {(rows) => (
              <Table
                label="Influential rows"
                rows={rows}
                onPick={({ line }) => send({ kind: 'revealLine', line })}
                columns={[
                  { title: 'Line', text: true, cell: (row) => <span class="link">{row.line + 1}</span> },
                  { title: 'Actual', text: true, cell: (row) => row.actual },
                  { title: 'Probability', cell: (row) => percent(row.probability) },
                  { title: 'Leverage', cell: (row) => significant(row.leverage) },
                  { title: "Cook's distance", cell: (row) => significant(row.cooksDistance) },
                ]}
              />
            )}
          </Analysis>
        </Fold>
      )}
    </>
  );
}

export function Inference(props: ViewProps) {
  return (
    <div>
      <Fold id="fit-statistics" title="Fit statistics" detail="on the training rows">
        <Statistics model={props.model} />
      </Fold>
      {props.state.source === 'data' && <OnRequest {...props} />}
    </div>
  );
}
