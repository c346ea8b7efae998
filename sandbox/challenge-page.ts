import { hash } from 'node:crypto';
import { html, raw } from 'hono/html';
import { inMajorUnits } from './money';
import type { Charge } from './records';

const STYLE = `
*{box-sizing:border-box}
body{margin:0;padding:1rem;background:#eef1f6;color:#16213a;font:1rem/1.55 system-ui,sans-serif}
main{max-width:26rem;margin:4vh auto 0;background:#fff;border-radius:1rem;overflow:hidden;box-shadow:0 2px 16px #16213a1f}
header{padding:1rem 1.25rem;background:#1d3573;color:#fff;font-weight:600}
section{padding:1.25rem}
h1{margin:0;font-size:1.2rem}
p{margin:1rem 0 0;color:#4a5570;font-size:.9rem}
.pair{display:flex;justify-content:space-between;align-items:baseline;gap:1rem}
.stack>span{display:block}
dl{margin:1.25rem 0}
dl>div{padding:.6rem 0;border-top:1px solid #dde2ec}
dt{color:#4a5570;font-size:.85rem}
dd{margin:0;text-align:center;font-size:1.15rem;font-weight:600;overflow-wrap:anywhere}
button{width:100%;min-height:3rem;margin-top:.6rem;padding:.7rem 1.25rem;border:2px solid #1d3573;border-radius:.6rem;
background:#fff;color:#1d3573;font:inherit;font-weight:600;cursor:pointer}
button[value=approve]{background:#1d3573;color:#fff}
button:focus-visible{outline:3px solid #b45309;outline-offset:2px}
`;

export const PAGE_HEADERS = {
  'cache-control': 'no-store',
  'referrer-policy': 'no-referrer',
  'content-security-policy': `default-src 'none'; style-src 'sha256-${hash('sha256', STYLE, 'base64')}'; frame-ancestors 'none'`,
};

type Html = ReturnType<typeof html>;

function both(english: string, arabic: string): Html {
  return html`<span>${english}</span> <span lang="ar" dir="rtl">${arabic}</span>`;
}

function detail(label: Html, value: string): Html {
  return html`<div><dt class="pair">${label}</dt><dd>${value}</dd></div>`;
}

/** Like many a bank's page, it shows its buttons again after Back. Pressing one again changes nothing. */
export function challengePage(charge: Charge): Html {
  const note =
    charge.status === 'requires_action'
      ? both('This is a test. No real money moves.', 'هذه تجربة، ولن تُخصم أموال حقيقية.')
      : both('This step is over. Either button takes you back.', 'انتهت هذه الخطوة. اضغط أيًّا من الزرين للعودة.');
  return html`<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>3-D Secure · Sandbox Bank</title>
  <style>${raw(STYLE)}</style>
</head>
<body>
  <main>
    <header class="pair">${both('Sandbox Bank', 'البنك التجريبي')}</header>
    <section>
      <h1 class="stack">${both('Confirm this payment', 'أكّد عملية الدفع')}</h1>
      <dl>
        ${detail(both('Amount', 'المبلغ'), `${charge.currency} ${inMajorUnits(charge.amount, charge.currency)}`)}
        ${detail(both('Card', 'البطاقة'), `•••• ${charge.card.last4}`)}
        ${detail(both('Reference', 'الرقم المرجعي'), charge.reference.replace(/\d{3}(?=(\d{3})+$)/g, '$& '))}
      </dl>
      <form method="post">
        <button class="pair" name="decision" value="approve">${both('Approve', 'موافقة')}</button>
        <button class="pair" name="decision" value="fail">${both('Fail the check', 'رفض التحقق')}</button>
      </form>
      <p class="stack">${note}</p>
    </section>
  </main>
</body>
</html>`;
}
