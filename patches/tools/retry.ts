import pRetry from 'p-retry';

/** For set-up that downloads: npm asks again when it gets no answer, but not when one is cut halfway. */
export const tryThrice = (download: () => Promise<void>): Promise<void> =>
  pRetry(download, {
    retries: 2,
    onFailedAttempt({ error, retriesLeft }) {
      if (retriesLeft > 0) console.warn(`Trying again after: ${error.message}`);
    },
  });
