import { Tabs } from '../controls/tabs';
import { Coefficients } from './coefficients/coefficients';
import { Collinearity } from './collinearity';
import { Evaluation } from './evaluation/evaluation';
import { PathView, useLastPath } from './path';
import { axisColumns } from './predictions/axis-columns';
import { Boundary } from './predictions/boundary';
import { Rows } from './predictions/rows';
import { WhatIf } from './predictions/what-if';
import { Runs } from './runs/runs';
import { Training } from './training';
import type { ViewProps } from './view';

export function Views(props: ViewProps) {
  const { state, model } = props;
  const data = state.source === 'data';
  const path = useLastPath(props);
  const numbers = axisColumns(model.inputs);
  const predictions = {
    Rows: data && <Rows {...props} />,
    'What if': <WhatIf {...props} />,
    Boundary: data && numbers.length > 1 && <Boundary {...props} numbers={numbers} />,
  };
  return (
    <Tabs
      label="Views"
      tabs={{
        Coefficients: <Coefficients {...props} />,
        Training: data && <Training {...props} />,
        Path: path && <PathView {...props} path={path} />,
        Evaluation: <Evaluation {...props} />,
        Predictions: <Tabs label="Kinds of prediction" minor tabs={predictions} />,
        Collinearity: data && <Collinearity {...props} />,
        Runs: data && <Runs state={state} />,
      }}
    />
  );
}
