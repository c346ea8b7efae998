// Arabic is in standard, Gulf, Levantine and Egyptian spellings, with no hamza and a plain final ه.
const WORDS_BY_VALUE = {
  0: 'zero oh o nought صفر زيرو',
  1: 'one واحد واحده احد',
  2: 'two اثنان اثنين اتنين ثنين تنين اثنا اثني',
  3: 'three ثلاثه ثلاث تلاته تلات',
  4: 'four اربعه اربع',
  5: 'five خمسه خمس',
  6: 'six سته ست',
  7: 'seven سبعه سبع',
  8: 'eight ثمانيه ثماني ثمان تمانيه تمنيه',
  9: 'nine تسعه تسع',
  10: 'ten عشره عشر',
  11: 'eleven احدعش حدعش حداشر',
  12: 'twelve اثنعش اطنعش اتناشر',
  13: 'thirteen ثلطعش ثلاثطعش تلتاشر',
  14: 'fourteen اربعطعش اربعتاشر',
  15: 'fifteen خمسطعش خمستاشر',
  16: 'sixteen سطعش ستطعش ستاشر',
  17: 'seventeen سبعطعش سبعتاشر',
  18: 'eighteen ثمنطعش تمنتاشر',
  19: 'nineteen تسعطعش تسعتاشر',
  20: 'twenty عشرون عشرين',
  30: 'thirty ثلاثون ثلاثين تلاتين',
  40: 'forty اربعون اربعين',
  50: 'fifty خمسون خمسين',
  60: 'sixty ستون ستين',
  70: 'seventy سبعون سبعين',
  80: 'eighty ثمانون ثمانين تمانين',
  90: 'ninety تسعون تسعين',
  100: 'hundred ميه مايه',
  200: 'ميتان ميتين مايتان مايتين',
};

const VALUES = new Map(
  Object.entries(WORDS_BY_VALUE).flatMap(([value, words]) => words.split(' ').map((word) => [word, Number(value)])),
);

/** Arabic writes "four hundred" as one word. */
const HUNDREDS = /^(.+?)ما?يه$/;

export function valueOfWord(word: string): number | undefined {
  const times = VALUES.get(HUNDREDS.exec(word)?.[1] ?? '');
  return VALUES.get(word) ?? (times && times < 10 ? times * 100 : undefined);
}

export interface NumberWord {
  word: string;
  value: number;
  /** Whether "and" came before it. */
  isJoined: boolean;
}

/** The number that `next` makes of the one being said, or null if it begins another: "eighty two", but "two eighty". */
export function continueNumber(said: number, { word, value, isJoined }: NumberWord): number | null {
  const isEnglish = /^[a-z]/.test(word);
  const rest = said % 100;
  const endsInUnit = rest > 0 && rest < 10;
  if (said === 0 || value === 0) return null;
  if (value >= 100) return value === 100 && said < 10 && !isJoined ? said * 100 : null;
  if (rest === 0) return said + value;
  if (isEnglish) return value < 10 && rest >= 20 && rest % 10 === 0 ? said + value : null;
  // Arabic says "three ten" for thirteen, and "two and eighty".
  const isTens = isJoined ? value >= 20 : word === 'عشر';
  return endsInUnit && isTens ? said + value : null;
}
