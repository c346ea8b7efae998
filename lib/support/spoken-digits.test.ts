import { expect, test } from 'vitest';
import { readSpokenDigits } from './spoken-digits';

test.each([
  '482 005 559 164',
  '482-005-559-164',
  '482.005.559.164',
  '482/005/559/164',
  '٤٨٢ ٠٠٥ ٥٥٩ ١٦٤',
  '۴۸۲،۰۰۵،۵۵۹،۱۶۴',
  '４８２００５５５９１６４',
  '\u200f\u2066482\u00a0005 559 164\u2069',
  'Ref: 482005559164',
  'REF#482005559164',
  'my reference number is 482 005 559 164.',
  'المرجع: ٤٨٢٠٠٥٥٥٩١٦٤',
  'الرقم المرجعي 482 005 559 164',
  'four eight two, oh oh five, five five nine, one six four',
  'Four-Eight-Two double zero triple 5 nine 164',
  '482 double oh 5 double 59 164',
  'أربعة ثمانية اثنان صفر صفر خمسة خمسة خمسة تسعة واحد ستة أربعة',
  'اربعه تمانيه اتنين دبل زيرو خمس وخمسة وخمسة تِسْعَة وواحد ستّة أربـعة',
])('reads %j', (text) => {
  expect(readSpokenDigits(text)).toBe('482005559164');
});

test.each([
  ['four eighty-two, one seventy three, oh fifty nine, one sixty-four', '482173059164'],
  ['four hundred and eighty two one hundred five', '482105'],
  ['eighty, two', '802'],
  ['twenty oh five twelve ten one', '200512101'],
  ['nine hundred, nineteen', '90019'],
  ['أربعمائة واثنان وثمانون، مئة وثلاثة وسبعون', '482173'],
  ['اثنين و ثمانين خمسة عشرين', '82520'],
  ['ثمانين اثنين', '802'],
  ['ميتين وثلاثة عشر، خمس مية وخمسطعش، اتناشر', '21351512'],
])('reads the numbers above nine in %j', (text, digits) => {
  expect(readSpokenDigits(text)).toBe(digits);
});

test.each(['', 'reference', 'double', 'order 482', 'pay_0123abc', 'constructor 1', 'مرحبا ٤٨٢'])(
  'finds no number in %j',
  (text) => {
    expect(readSpokenDigits(text)).toBeNull();
  },
);
