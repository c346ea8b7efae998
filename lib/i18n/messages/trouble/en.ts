// Such a page cannot know what became of a payment, so none of these may say.
export const en = {
  notFound: {
    headline: 'There is nothing at this address',
    sentence: 'Check that the whole link was copied. If you were paying, ask the merchant before you pay again.',
  },
  error: {
    headline: 'We can’t show this page right now',
    sentence: 'If you were paying, don’t pay again. Reload this page to see how your payment stands.',
  },
  paused: {
    headline: 'Payments are paused for a short while',
    sentence: 'If you were paying, don’t pay again. Keep this link, and open it later to see how your payment stands.',
  },
  noAnswer: 'No answer came. Try again.',
  reload: 'Reload',
};
