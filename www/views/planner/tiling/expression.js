// Works out a C++ integer expression, as tiling code writes them. Values are BigInts.

/** @typedef {(a: bigint, b: bigint) => bigint | boolean} Operation */

const TOKEN = /\d[\w']*(?:\.\d+)?|\w+|<<|>>|[<>=!]=|&&|\|\||\S/g;
const LITERAL = /^(0x[\da-f]+|0b[01]+|\d+)[ul]*$/i;
const INTEGER_TYPE = String.raw`(?:(?:const|unsigned|signed|long|short|int|size_t|u?int\d+_t)\b\s*)+`;
const CAST = new RegExp(
  String.raw`\bstatic_cast\s*<\s*${INTEGER_TYPE}>|\(\s*${INTEGER_TYPE}\)|\b${INTEGER_TYPE}(?=\()`, 'g');
/** What stands before a name, as in `this->`, `tiling.` and `AscendC::`. */
const OWNER = /\b[A-Za-z_]\w*\s*(?:->|\.(?=[A-Za-z_])|::)\s*/g;
const WIDEST_SHIFT = 63n;

/** @type {Record<string, bigint>} Other types have their width in their name. */
const TYPE_SIZES = { half: 2n, float: 4n, int: 4n, bool: 1n, char: 1n };

/** @type {Record<string, Operation>[]} From the loosest to the tightest. */
const OPERATORS = [
  { '||': (a, b) => Boolean(a || b) },
  { '&&': (a, b) => Boolean(a && b) },
  { '|': (a, b) => a | b },
  { '&': (a, b) => a & b },
  { '==': (a, b) => a === b, '!=': (a, b) => a !== b },
  { '<': (a, b) => a < b, '>': (a, b) => a > b, '<=': (a, b) => a <= b, '>=': (a, b) => a >= b },
  { '<<': (a, b) => a << shift(b), '>>': (a, b) => a >> shift(b) },
  { '+': (a, b) => a + b, '-': (a, b) => a - b },
  { '*': (a, b) => a * b, '/': (a, b) => a / b, '%': (a, b) => a % b },
];

/** @type {[RegExp, Operation][]} */
const FUNCTIONS = [
  [/^min$/i, (a, b) => (a < b ? a : b)],
  [/^max$/i, (a, b) => (a > b ? a : b)],
  [/^(CeilDiv|DivCeil|CeilDivision)$/, (a, b) => (a + b - 1n) / b],
  [/^(CeilAlign|AlignUp)$/, (a, b) => (a + b - 1n) / b * b],
  [/^(FloorAlign|AlignDown)$/, (a, b) => a / b * b],
];

/** @returns {never} */
function refuse() {
  throw new RangeError('not an integer expression');
}

/** @param {bigint} places */
const shift = (places) => (places < 0n || places > WIDEST_SHIFT ? refuse() : places);

/** @param {string} type */
export function sizeOf(type) {
  const bits = type.match(/^(?:u?int|b?float)(\d+)(?:_t)?$/)?.[1];
  return bits ? BigInt(bits) / 8n : new Map(Object.entries(TYPE_SIZES)).get(type);
}

/** @param {string} token */
function literal(token) {
  const digits = token.replaceAll('\'', '').match(LITERAL)?.[1] ?? refuse();
  return BigInt(/^0[0-7]+$/.test(digits) ? `0o${digits}` : digits);
}

class Parser {
  /**
   * @param {string[]} tokens
   * @param {(name: string) => bigint} valueOf
   */
  constructor(tokens, valueOf) {
    this.rest = tokens.reverse();
    this.lookUp = valueOf;
  }

  /** @param {string} token */
  accept(token) {
    return this.rest.at(-1) === token && Boolean(this.rest.pop());
  }

  /**
   * @template Value
   * @param {Value} value
   * @param {string} token What must follow it.
   */
  before(value, token) {
    return this.accept(token) ? value : refuse();
  }

  /** @returns {bigint} */
  conditional() {
    const condition = this.binary(0);
    if (!this.accept('?')) {
      return condition;
    }
    const [yes, no] = [this.before(this.conditional(), ':'), this.conditional()];
    return condition ? yes : no;
  }

  /**
   * @param {number} level
   * @returns {bigint}
   */
  binary(level) {
    if (level === OPERATORS.length) {
      return this.term();
    }
    let value = this.binary(level + 1);
    while (Object.hasOwn(OPERATORS[level], this.rest.at(-1) ?? '')) {
      const operation = OPERATORS[level][this.rest.pop() ?? ''];
      value = BigInt(operation(value, this.binary(level + 1)));
    }
    return value;
  }

  /** @returns {bigint} */
  term() {
    const token = this.rest.pop() ?? '';
    switch (token) {
      case '(': return this.before(this.conditional(), ')');
      case '-': return -this.term();
      case '~': return ~this.term();
      case '!': return BigInt(!this.term());
    }
    if (!/^[A-Za-z_]/.test(token)) {
      return literal(token);
    }
    return this.accept('(') ? this.call(token) : this.lookUp(token);
  }

  /** @param {string} name Its opening bracket has been read. */
  call(name) {
    if (name === 'sizeof') {
      const type = this.before(this.rest.pop() ?? '', ')');
      return sizeOf(type) ?? this.lookUp(`sizeof(${type})`);
    }
    if (this.accept(')')) {
      return this.lookUp(name.replace(/^get_/, '').replace(/^GetBlockNum$/, 'blockDim'));
    }
    const operation = FUNCTIONS.find(([pattern]) => pattern.test(name))?.[1] ?? refuse();
    return BigInt(
      operation(this.before(this.conditional(), ','), this.before(this.conditional(), ')')));
  }
}

/** @param {string} expression Casts and owners do not change its value. */
export const bare = (expression) => expression.replace(CAST, ' ').replace(OWNER, '');

/**
 * @param {string} expression
 * @param {(name: string) => bigint} valueOf What it throws is passed on.
 * @returns {bigint | null} `null` unless the whole text is an expression with a value.
 */
export function evaluate(expression, valueOf) {
  const parser = new Parser([...bare(expression).match(TOKEN) ?? []], valueOf);
  try {
    const value = parser.conditional();
    return parser.rest.length === 0 ? value : null;
  } catch (error) {
    if (error instanceof RangeError) { // Also for a division by 0, and for endless brackets.
      return null;
    }
    throw error;
  }
}
