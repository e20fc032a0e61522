import type { Keywords } from './keywords'

export const UTILITIES: Keywords = {
  decisive: `
    current time, timezone, time zone, date time, datetime, calculator, arithmetic, math, mathematical,
    two numbers, unit conversion, unit converter, convert unit, random number, randomness, uuid,
    base64, sha256, md5, qr code generator, generate qr, qr generator, url shortener, shorten url,
    password generator, generate password, json file, compare json, json diff, json formatter,
    format json, validate json, regex, word count, count character, character count, count occurrences,
    greeting, greet, salutation, hello world, say hello, units conversion, time conversion,
    convert time, current date, short link, qr code generation, random string, text manipulation,
    string manipulation, echo tool, echo message, hash generator, fibonacci, prime number, rng,
    random data, random generator, generate random, generate uuid, regular expression, text analysis,
    text case, reverse text, count words, calculate sum, add numbers, basic calculation, calculus,
    sympy, date calculation, time date, world clock, local time, utc time, cron expression, say hi
  `,
  suggestive: `
    qr code, barcode, entropy, hello, multiply, subtract, equation, algebra, clock, text processing,
    timestamp, unicode
  `,
  faint: `
    random, calculate, calculation, hash, encode, decode, json, echo, convert, utils, dates, add,
    utility
  `,
}
