// How a formula is written, from the loosest operator to the tightest. esbuild.mjs has Peggy turn this into grammar.js,
// and grammar.d.ts says what that returns. A rule that has seen its first sign fails the whole formula rather than
// give way to another rule, so the time taken is linear and a fault is marked where it is.

{
  const { fail, mostDepth } = options;
  const tooDeep = `A formula can be ${mostDepth} operations deep. Make a part of it a column of its own.`;
  let nesting = 0;

  const here = (node) => ({ ...node, from: range().start, to: range().end, depth: 0 });
  const failHere = (message) => fail(message, range().start, range().end);

  /** With any brackets around it. */
  const outer = (node) => node.outer ?? node;

  /** A function of many values is that many operations. */
  function call(name, parts, from = outer(parts[0]).from, to = outer(parts.at(-1)).to) {
    const own = name === 'in' ? 1 : Math.max(1, parts.length - 1);
    const depth = own + parts.reduce((most, part) => Math.max(most, part.depth), 0);
    return depth > mostDepth ? fail(tooDeep, from, to) : { kind: 'call', name, parts, from, to, depth };
  }
  const prefixed = (name, part) => call(name, [part], range().start);
  const fromLeft = (head, tail) => tail.reduce((left, [name, right]) => call(name, [left, right]), head);
  const negated = (not, test) => (not ? call('not', [test]) : test);

  /** 1 < x <= 5 is 1 < x and x <= 5. */
  function chained(head, tail) {
    if (tail.length > 1 && !['<', '>'].some((way) => tail.every(([sign]) => sign[0] === way)))
      fail('Join these comparisons with "and" or "or".', tail[1][1].from, tail[1][1].to);
    const tests = tail.map(([sign, right], at) => call(sign, [at ? tail[at - 1][1] : head, right]));
    return tests.reduce((left, right) => call('and', [left, right]));
  }
}

// A spreadsheet's formula starts with =.
Formula = _ ("=" _)? @Or _ End

End
  = !.
  / ")" { failHere('This bracket was never opened.'); }
  / "," { failHere('A comma belongs between the values of a function. Write decimals with a point, as in 1.5.'); }
  / Stray

Stray = (Word / .) { failHere(`An operator, such as * or "and", is missing before ${text()}.`); }

Or = head:And tail:(_ @OrSign _ @And)* { return fromLeft(head, tail); }
OrSign = ("||" / "|" / "or"i !Letter) { return 'or'; }

And = head:Not tail:(_ @AndSign _ @Not)* { return fromLeft(head, tail); }
AndSign = ("&&" / "&" / "and"i !Letter) { return 'and'; }

Not
  = ("!" !"=" / NotWord) _ Down part:Not Up { return prefixed('not', part); }
  / Comparison
NotWord = "not"i !Letter

Comparison = left:Sum test:(_ @Test)? { return test ? test(left, range().end) : left; }

Test
  = tail:(_ @Compares _ @Sum)+ { return (left) => chained(left, tail); }
  / not:(NotWord _)? ("in"i !Letter / "%in%") _ items:List {
      return (left, to) => negated(not, call('in', [left, ...items], outer(left).from, to));
    }
  / not:(NotWord _)? "between"i !Letter _ low:Sum _ BetweenAnd _ high:Sum {
      return (left, to) => {
        const ends = [call('>=', [left, low]), call('<=', [left, high])];
        return negated(not, call('and', ends, outer(left).from, to));
      };
    }
  / "is"i !Letter _ not:(NotWord _)? Blank {
      return (left, to) => negated(not, call('missing', [left], outer(left).from, to));
    }

Compares
  = ("<=" / "=<" / "≤") { return '<='; }
  / (">=" / "=>" / "≥") { return '>='; }
  / ("!==" / "!=" / "<>" / "~=" / "≠") { return '!='; }
  / ("===" / "==" / "=") { return '=='; }
  / [<>]

BetweenAnd = AndSign / "" { failHere('Write it as: x between 1 and 5.'); }
Blank = ("missing"i / "null"i / "na"i) !Letter / "" { failHere('Write "is missing", or compare with ==.'); }

List
  = "c"? _ @Values
  / "[" _ Down @Or|1.., _ "," _| Up _ ("]" / "" { failHere('The list needs its closing ].'); })
  / "" { failHere('List the values in brackets: x in (1, 2).'); }

Sum = head:Product tail:(_ @Sign _ @Product)* { return fromLeft(head, tail); }
Sign = "+" / [-−–] { return '-'; }

Product = head:Signed tail:(_ @Times _ @Signed)* { return fromLeft(head, tail); }
Times
  = [*×·] { return '*'; }
  / [/÷] { return '/'; }
  / ("%%" / "%" !"in%") { return '%'; }

// -x^2 is -(x^2), and 2^3^2 is 2^(3^2), as in mathematics.
Signed
  = sign:Sign _ Down part:Signed Up {
      if (sign === '+') return part;
      return part.kind === 'number' ? here({ kind: 'number', value: -part.value }) : prefixed('negate', part);
    }
  / base:Value power:(_ ("^" / "**") _ Down @Signed Up / Raised)? { return power ? call('^', [base, power]) : base; }

Raised = digit:[²³] { return here({ kind: 'number', value: digit === '²' ? 2 : 3 }); }

Value
  = Number
  / value:Text { return here({ kind: 'text', value }); }
  / "`" name:(@[^`] / "``" { return '`'; })* "`" { return here({ kind: 'name', name: name.join(''), quoted: true }); }
  / !Keyword name:Word parts:(_ @Values)? {
      return parts ? call(name, parts, range().start, range().end) : here({ kind: 'name', name, quoted: false });
    }
  / open:Open _ Down part:Or Up _ closed:Close {
      if (!closed) fail('This bracket is never closed.', open, open + 1);
      return { ...part, outer: { from: open, to: range().end } };
    }
  / ["'`“”„‘’] .* { failHere('This quotation mark is never closed.'); }
  / !. { failHere('The formula ends where a value should follow.'); }
  / (Word / .) { failHere(`A value should stand here, and not ${text()}.`); }

Values = open:Open _ Down parts:(&")" { return []; } / Or|1.., _ "," _|) Up _ closed:Close {
  return closed ? parts : fail('This bracket is never closed.', open, open + 1);
}
Open = "(" { return range().start; }
Close = ")" { return true; } / !. { return false; } / End

Number = ([0-9]+ ("." [0-9]*)? / "." [0-9]+) ("e"i [+-]? [0-9]+)? {
  const value = Number(text());
  return value <= 1e300 ? here({ kind: 'number', value }) : failHere('This number is too large.');
}

// A quotation mark within a text is written twice. Word processors make the marks curly.
Text
  = '"' letters:(@[^"] / '""' { return '"'; })* '"' { return letters.join(''); }
  / "'" letters:(@[^'] / "''" { return "'"; })* "'" { return letters.join(''); }
  / [“”„] @$[^“”"]* [“”"]
  / [‘’] @$[^‘’']* [‘’']

// words.ts has the same rule, to tell which names need backticks.
Word = $([\p{L}_] Letter*)
Letter = [\p{L}\p{M}\p{Nd}_.]
Keyword = ("and"i / "or"i / "not"i / "in"i) !Letter

Down = "" { if (++nesting > mostDepth) failHere(tooDeep); }
Up = "" { nesting--; }

_ = [\p{White_Space}]*
