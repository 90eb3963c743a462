// Improve's card: the held-out loss while it searches, and afterwards what helped.
import { useEffect } from 'preact/hooks';
import { guide, type Point } from '../../src/core/charts/spec';
import { count, counted, significant } from '../../src/core/format';
import type { Candidate, Improvement } from '../../src/core/results/improvement';
import type { SearchProgress } from '../../src/protocol';
import { Plot } from '../charts/plot';
import { Button, Icon, Link } from '../controls/buttons';
import { Note } from '../controls/sections';
import { change, command, send } from '../host';
import type { ViewProps } from '../views/analysis';
import { Steps } from './steps';

/** The chart has room for so many stages from the start, so that the line grows across it. */
const STAGES_DRAWN = 6;

const loss = (logLoss: number) => significant(logLoss, 4);

export function Searching({ search: { points, phase } }: { search: SearchProgress }) {
  // The button stays in reach however far the page is scrolled, and the chart is at its top.
  useEffect(() => window.scrollTo(0, 0), []);
  const [plain, last] = [points.at(0), points.at(-1)];
  const lowest = Math.min(...points.map(({ logLoss }) => logLoss));
  const max = Math.max(STAGES_DRAWN, points.length - 1);
  const now = {
    searching: points.length > 1 ? `Last tried: ${last!.stage}.` : '',
    stopping: 'Stopping at the end of this stage.',
    ending: 'Now fitting the best model.',
  }[phase];
  return (
    <section class="improvement searching" aria-label="Improve">
      <Plot
        title="Improving"
        summary={
          plain
            ? `The held-out log loss was ${loss(plain.logLoss)}, and the lowest so far is ${loss(lowest)}. ${now}`
            : 'First comes the plain model, which the search must beat.'
        }
        x={{ title: 'Stage of the search', whole: true, min: 0, max }}
        y={{ title: 'Held-out log loss' }}
        series={[
          { label: 'Search', tone: 0, shape: 'marked', points: points.map(({ logLoss }, at): Point => [at, logLoss]) },
          ...(plain ? [{ ...guide('Plain model', [0, plain.logLoss], [max, plain.logLoss]), unlisted: true }] : []),
        ]}
      />
      <div class="row">
        <Button primary disabled={phase !== 'searching'} onClick={() => command('stopImproving')}>
          Stop and keep the best
        </Button>
        <Button onClick={() => command('cancel')}>Cancel</Button>
      </div>
    </section>
  );
}

interface ChoiceProps {
  name: string;
  candidate: Candidate;
  chosen?: boolean;
  onTake?: () => void;
}

function Choice({ name, candidate: { logLoss, terms, columns }, chosen, onTake }: ChoiceProps) {
  return (
    <div class={chosen ? 'chosen' : undefined} aria-current={chosen}>
      <dt>
        {name} {chosen && <Icon name="check" label="on view" />}
        {onTake && !chosen && (
          <Link label={`Use the ${name.toLowerCase()} model`} onClick={onTake}>
            Use
          </Link>
        )}
      </dt>
      <dd>
        <strong title="Held-out log loss">{loss(logLoss)}</strong> <span>{counted(terms, 'term')},</span>{' '}
        <span>{counted(columns, 'column')}</span>
      </dd>
    </div>
  );
}

function Choices({
  improvement: { plain, best, simplest },
  isSimplest,
}: {
  improvement: Improvement;
  isSimplest: boolean;
}) {
  const take = (which: 'best' | 'simplest') => () => send({ kind: 'take', which });
  // The search never saw the rows that judge the two, so the smaller one may turn out the better.
  const larger = simplest && simplest.logLoss < best.logLoss ? 'Full' : 'Most accurate';
  return (
    <dl aria-label="Models side by side">
      <Choice name="Plain" candidate={plain} />
      <Choice name={larger} candidate={best} chosen={!isSimplest} onTake={take('best')} />
      {simplest && <Choice name="Simplest" candidate={simplest} chosen={isSimplest} onTake={take('simplest')} />}
    </dl>
  );
}

export function Improved({ state: { report, source, steps, chart }, model }: ViewProps) {
  const { search } = model.options;
  const improvement = report?.improvement;
  if (!search) {
    const nothing = report?.findings.find(({ code }) => code === 'not-improved');
    return nothing ? (
      <section class="improvement" aria-label="Improve">
        <Note icon="sparkle">{nothing.message}</Note>
      </section>
    ) : null;
  }
  const editable = source === 'data';
  const removed = search.steps.filter((step) => step.removed).length;
  const remarks = [
    improvement ? 'held-out log loss' : 'with the gains that the search found',
    ...(search.stages === undefined ? [] : ['stopped early']),
    ...(removed > 0 ? [`${count(removed)} removed`] : []),
  ];
  return (
    <section class="improvement" aria-label="Improve">
      <div class="row">
        <h2 class="grow">
          <Icon name="sparkle" /> Improved <span class="detail">{remarks.join(' · ')}</span>
        </h2>
        {editable && <Link onClick={() => change({ kind: 'undoSearch' })}>Undo all</Link>}
      </div>
      {improvement && <Choices improvement={improvement} isSimplest={search.simplest === true} />}
      <Steps steps={steps} chart={chart} editable={editable} />
    </section>
  );
}
