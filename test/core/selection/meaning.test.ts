// What the words of a header or a label are taken to mean.
import { describe, expect, test } from 'vitest';
import { checkColumns } from '../../../src/core/findings/without-fit';
import { random } from '../../../src/core/math/random';
import { parseOptions } from '../../../src/core/options/parse';
import { matchNames, withColumnNames } from '../../../src/core/selection/names';
import { select } from '../../../src/core/selection/select';
import { csvOf } from '../../support/csv';
import { tableOf } from '../../support/table';
import { team } from '../../support/team';

const base = { x: (i) => (i * 7) % 11, y: (i) => i % 2 };

function run(columns, options = {}, rows = 200) {
  const all = { target: 'y', ...options };
  const table = tableOf(csvOf({ ...base, ...columns }, rows), all);
  const selection = select(table, parseOptions(all));
  return {
    ...selection,
    reasons: selection.leftOut.map(({ column, reason }) => `${column.name}: ${reason}`),
    finding: (code) => checkColumns(team, table, parseOptions(all)).find((finding) => finding.code === code),
  };
}

/** A different made-up word for each number. */
const word = (n) => `K${String(n).replaceAll(/\d/g, (digit) => 'aeioubrstl'[digit])}`;

describe('the event', () => {
  test.each(
    `WAHR/FALSCH, Ja/Nein, J/N, VRAI/FAUX, oui/non, Sí/No, SIM/NÃO, VERDADERO/FALSO, WAAR/ONWAAR, TOSI/EPÄTOSI, PRAWDA/FAŁSZ,
     ano/ne, IGAZ/HAMIS, EVET/HAYIR, DOĞRU/YANLIŞ, ИСТИНА/ЛОЖЬ, Да/Нет, ΝΑΙ/ΟΧΙ, ΑΛΗΘΕΣ/ΨΕΥΔΕΣ, はい/いいえ, 예/아니요, हाँ/नहीं,
     Hired/Not Hired, Fraud/NotFraud, smoker/non-smoker, responder/nonresponder, Canceled/Not_Canceled, Survived/Did not survive,
     Renewed/Didn't renew, Heart disease/No disease, Satisfied/Dissatisfied, active/inactive, paid/unpaid, Mild/None,
     bestanden/nicht bestanden, aprobado/no aprobado, 流失/未流失, 已购买/未购买, 合格/不合格, 購入あり/購入なし, 가입/미가입,
     case/control, Bad/Good, bad risk/good risk, abnormal/normal, M/B, Dead/Alive, Charged Off/Fully Paid, 阳性/阴性,
     -1/0, 1/-1, b'1'/b'0', b'Y'/b'N', 1 - Yes/2 - No, Attrited Customer/Existing Customer`.split(/,\s+/),
  )('of %s is the first, whichever is rarer', (pair) => {
    const [event, baseline] = pair.split('/');
    for (const [common, rare] of [
      [event, baseline],
      [baseline, event],
    ]) {
      expect(run({ y: (i) => (i % 4 ? common : rare) }, {}, 24).target.classes).toEqual([baseline, event]);
    }
  });

  test.each(['M/F', 'B/AB', 'north/south', 'Left/Right', 'No-show/Attended'])('of %s is the rarer', (pair) => {
    for (const [common, rare] of [pair.split('/'), pair.split('/').toReversed()]) {
      expect(run({ y: (i) => (i % 4 ? common : rare) }, {}, 24).target.classes).toEqual([common, rare]);
    }
  });

  test('is the label that the column is named after', () => {
    const outcome = (i) => (i % 4 ? 'Survived' : 'Died');
    expect(run({ survived: outcome }, { target: 'survived' }).target.classes[1]).toBe('Survived');
    expect(run({ y: outcome }).target.classes[1]).toBe('Died');
  });
});

describe('a column', () => {
  const issued = (i) => 1_000_003 + ((i * 7_654_321) % 8_999_993);
  const repeating = (i) => word(i % 3 ? i % 17 : i % 130);

  test.each(
    `MRN, SSN, NHS Number, chart_no, Kundennummer, Pat.-Nr., Matrikelnr, N° dossier, Número de cliente, matricule,
     CPF, klantnummer, asiakasnumero, Номер договора, №, 住院号, 고객번호, Voucher Number, Account`.split(/,\s+/),
  )('%s holds record numbers, unless they repeat', (name) => {
    expect(run({ [name]: issued }).reasons).toEqual([`${name}: identifier`]);
    expect(run({ [name]: (i) => issued(i % 39) }).reasons).toEqual([]);
  });

  test.each([
    'income',
    'GDP',
    'number of residents',
    'nombre de visites',
    'population',
    'price index',
    'num_steps',
    'n_staff',
  ])('%s is a measurement', (name) => {
    expect(run({ [name]: issued }).reasons).toEqual([]);
  });

  test.each(['Surname', 'last_name', 'FamilyName', 'Nachname', 'Prénom', 'Apellidos', 'Фамилия', '姓'])(
    '%s holds names',
    (name) => {
      const { reasons, finding } = run({ [name]: repeating });
      expect(reasons).toEqual([`${name}: names`]);
      expect(finding('free-text').message).toBe(`${name} was left out: it holds people's names.`);
    },
  );

  test.each(['postcode', 'product', 'product name', 'city'])('%s with the same levels is a predictor', (name) => {
    expect(run({ [name]: (i) => word(i % 3 ? i % 17 : i % 60) }).reasons).toEqual([]);
  });

  test.each([
    ['q7', (i) => (i % 4 ? '-' : `${word(i)} was far too slow`)],
    ['q7', (i) => (i % 3 ? ['No comment', 'nothing', '--'][(i % 7) % 3] : `${word(i)} was far too slow`)],
    ['q7', (i) => (i % 5 ? 'All is well' : word(i))],
    ['Bemerkung', (i) => (i % 25 ? 'keine' : word(i))],
  ])('%s is a comment that is mostly a placeholder (%#)', (name, cell) => {
    expect(run({ [name]: cell }).reasons).toEqual([`${name}: free-text`]);
  });

  test.each([
    ['country', (i) => (i % 4 ? 'US' : word(i % 116))],
    ['gender', (i) => (i % 9 ? ['man', 'woman'][(i >> 1) % 2] : `${word(i)} in my words`)],
  ])('%s with a few common levels and many rare ones is a predictor', (name, cell) => {
    expect(run({ [name]: cell }).reasons).toEqual([]);
  });
});

describe('a column with a blank heading', () => {
  const next = random(8);
  const draw = (cell) => Array.from({ length: 200 }, (_, i) => cell(i));
  const shuffled = (i) => (i * 37) % 251;

  /** The columns that are left out, where these come first or last. */
  function leftOut(place, headings, cells) {
    const joined = (own, others) => (place === 'first' ? [...own, others] : [others, ...own]).join();
    const rows = cells.map((cell, i) =>
      joined(
        headings.map(() => cell),
        `${base.x(i)},${base.y(i)}`,
      ),
    );
    const table = tableOf([joined(headings, 'x,y'), ...rows].join('\n'));
    return select(table, parseOptions({ target: 'y' })).leftOut.map(({ reason }) => reason);
  }

  describe.each(['', 'Unnamed: 3', '...4'])('or %j', (heading) => {
    test.each([0, 1, 2, 6].flatMap((digits) => [10, 100, 5000].map((range) => [digits, range])))(
      'is used if it is measured to %d digits over a range of %d',
      (digits, range) => {
        const cells = draw(() => (range * (next() + next())).toFixed(digits));
        expect(leftOut('last', [heading], cells)).toEqual([]);
        if (digits > 0) expect(leftOut('first', [heading], cells)).toEqual([]);
      },
    );

    test.each([
      ['row numbers', (i) => i],
      ['shuffled row numbers', shuffled],
      ['the row numbers of stacked tables', (i) => i % 120],
      ['issued numbers', (i) => 1_000_003 + ((i * 7_654_321) % 8_999_993)],
      ['names', word],
    ])('is left out if it holds %s', (_, cell) => {
      for (const place of ['first', 'last']) expect(leftOut(place, [heading], draw(cell))).toEqual(['identifier']);
    });

    test.each([
      ['copied rows', (i) => (i < 110 ? i + 1 : `${101 + (i % 10)}.${Math.floor(i / 10) - 10}`)],
      ['quarters', (i) => 1962 + i / 4],
      ['reshaped rows', (i) => `${1 + (i % 50)}.${2019 + Math.floor(i / 50)}`],
    ])("is left out if it holds R's names for %s", (_, cell) => {
      expect(leftOut('first', [heading], draw(cell))).toEqual(['identifier']);
    });
  });

  test.each([
    [['', 'Unnamed: 0.1', 'Unnamed: 0']],
    [['', 'X.1', 'X']],
    [['...1', '...2']],
    [['X']],
    [['V1']],
    [['_c0']],
  ])('is known as %j, after other programs saved it again', (headings) =>
    expect(leftOut('first', headings, draw(shuffled))).toEqual(headings.map(() => 'identifier')),
  );

  test('is left out if it holds row numbers that often repeat', () => {
    for (const place of ['first', 'last'])
      expect(
        leftOut(
          place,
          [''],
          draw((i) => i % 70),
        ),
      ).toEqual(['identifier']);
    expect(
      leftOut(
        'first',
        [''],
        draw((i) => shuffled(i) % 70),
      ),
    ).toEqual(['identifier']);
  });

  test.each(['OBJECTID', 'FID', 'rn', 'S/N', '_N_', '__null_dask_index__'])(
    'is known as %s in any place',
    (heading) => {
      expect(leftOut('last', [heading], draw(shuffled))).toEqual(['identifier']);
      expect(
        leftOut(
          'last',
          [heading],
          draw(() => Math.floor(60 * next())),
        ),
      ).toEqual([]);
    },
  );

  test.each(['X', 'V1'])('is not any first column named %s', (heading) => {
    expect(
      leftOut(
        'first',
        [heading],
        draw(() => Math.floor(900 * next())),
      ),
    ).toEqual([]);
    expect(
      leftOut(
        'first',
        [heading],
        draw(() => 10_000 + Math.floor(80_000 * next())),
      ),
    ).toEqual([]);
  });
});

describe('dropping rows', () => {
  const y = (i) => ['kept', 'moved', 'kept', 'ended'][i % 4];
  const bill = (i) => (i % 4 === 3 ? '' : i % 13);

  test.each([[y], [(i) => (i % 4 === 3 ? 'ended' : 'kept')]])(
    'never removes a class for a column that nobody chose',
    (y) => {
      const { sample, finding } = run({ y, bill });
      expect(sample.rows).toHaveLength(200);
      expect(finding('missing-for-class')).toMatchObject({
        severity: 'warning',
        message: 'bill was left out: its missing cells would have removed every row where y is ended.',
      });
    },
  );

  test('nor for two that do so together, while a column with gaps anywhere stays', () => {
    const half = (rest) => (i) => (i % 8 === rest ? '' : i % 13);
    const { reasons } = run({ y, a: half(3), b: half(7), c: (i) => (i % 11 ? i % 5 : '') });
    expect(reasons).toEqual(['a: removes-class', 'b: removes-class']);
  });

  test('warns of a class that a chosen column removes', () => {
    expect(run({ y, bill }, { include: ['bill'] }).finding('dropped-rows').message).toContain(
      'every row where y is ended',
    );
  });

  test('keeps a column that one stray label lacks', () => {
    const { reasons, finding } = run({ y: (i) => (i ? y(i) : 'kpet'), age: (i) => (i ? i % 13 : '') });
    expect(reasons).toEqual([]);
    expect(finding('dropped-rows').message).toContain('every row where y is kpet');
  });

  test('warns where few rows are many of the events, and only there', () => {
    const dropped = (isGap) =>
      run({ y: (i) => +(i % 10 === 0), z: (i) => (isGap(i) ? '' : i % 13) }, {}, 1000).finding('dropped-rows');
    expect(dropped((i) => i % 40 === 0)).toMatchObject({
      severity: 'warning',
      message: expect.stringContaining('25 of the 100 rows where y is 1'),
    });
    expect(dropped((i) => i % 41 === 0)).toMatchObject({ severity: 'info', message: expect.stringMatching(/in z\.$/) });
  });
});

test("a name matches what R's read.csv makes of it, and no other name with that form", () => {
  // From make.names in R.
  const written = ['Monthly Charges', 'BMI (kg/m2)', '30-day', '% fat', 'Größe [cm]'];
  const inR = ['Monthly.Charges', 'BMI..kg.m2.', 'X30.day', 'X..fat', 'Größe..cm.'];
  expect(matchNames(written, inR)).toEqual([0, 1, 2, 3, 4]);
  expect(matchNames(inR, written)).toEqual([0, 1, 2, 3, 4]);
  expect(matchNames(['age<65'], ['age>65'])).toEqual([-1]);
  expect(matchNames(['age<65', 'age>65'], ['age.65', 'age.65.1'])).toEqual([-1, -1]);
  expect(matchNames(['age.65'], ['age<65', 'age>65'])).toEqual([-1]);
});

test('every option may name a column loosely, where only one fits', () => {
  const spelled = (a, b) =>
    parseOptions({
      target: a,
      positive: 'unit price',
      weights: b,
      categorical: [a],
      exclude: ['Ab', 'aB'],
      references: [{ column: b, level: 'unit price' }],
      derived: [
        { kind: 'cross', columns: [a, b] },
        { kind: 'spline', column: b },
      ],
    });
  expect(withColumnNames(spelled('sold', 'unit price'), ['SOLD', 'Unit_Price', 'ab', 'Ab'])).toEqual(
    spelled('SOLD', 'Unit_Price'),
  );
});
