import { normalizeDigits } from '@/lib/domain/digits';
import { continueNumber, type NumberWord, valueOfWord } from './number-words';

const REPEATS = new Map([
  ['double', 2],
  ['دبل', 2],
  ['triple', 3],
  ['treble', 3],
]);

/** What is said or pasted around the digits. */
const FILLERS = new Set(
  ['ref reference no number payment my the is and', 'مرجع المرجع مرجعي المرجعي رقم الرقم الدفع العمليه هو و'].flatMap(
    (words) => words.split(' '),
  ),
);

const PAUSES = new Set(', ، then dash space ثم'.split(' '));

/** One spelling for each word: lower case, no vowel marks, hamza or tatweel, and a plain final ه. */
function fold(text: string): string {
  return normalizeDigits(text)
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}\u0640]/gu, '')
    .replaceAll('ة', 'ه');
}

function readWord(token: string, previous: string | undefined): NumberWord | undefined {
  // Arabic joins "and" to the word after it.
  const word = valueOfWord(token) === undefined ? token.replace(/^و/, '') : token;
  const value = valueOfWord(word);
  return value === undefined
    ? undefined
    : { word, value, isJoined: word !== token || previous === 'و' || previous === 'and' };
}

/** "Ref: four eighty-two, double oh 5" is "482005". Null if the text holds anything but a number and its label. */
export function readSpokenDigits(text: string): string | null {
  const tokens = fold(text).match(/\d+|\p{L}+|[,،]/gu) ?? [];
  const groups: string[] = [];
  /** The last group, while another word may still add to it. */
  let said = 0;
  let repeat = 1;
  for (const [at, token] of tokens.entries()) {
    if (FILLERS.has(token)) continue;
    const word = readWord(token, tokens[at - 1]);
    const continued = word && continueNumber(said, word);
    const digits = /^\d/.test(token) ? token : word?.value.toString();
    if (continued) {
      said = continued;
      groups[groups.length - 1] = String(said);
    } else if (digits) {
      groups.push(digits.charAt(0).repeat(repeat) + digits.slice(1));
      said = word && repeat === 1 ? word.value : 0;
      repeat = 1;
    } else if (REPEATS.has(token) || PAUSES.has(token)) {
      repeat = REPEATS.get(token) ?? 1;
      said = 0;
    } else {
      return null;
    }
  }
  return groups.join('') || null;
}
