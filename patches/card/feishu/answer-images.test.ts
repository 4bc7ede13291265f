// What becomes of an answer's images when Feishu is slow or refuses. e2e/gateway has the files and the policy.
import { expect, it, vi } from 'vitest';
import { AnswerImages, IMAGE_WAIT_MS, MAX_IMAGES } from './answer-images';
import { sleep } from './refusals';

function imagesWith(answer) {
  const [call, mention] = [vi.fn(answer), vi.fn()];
  const read = async (address) => ({
    bytes: address,
    isCopiedAt: async (path) => path === `copy of ${address}`,
  });
  const api = { call: (request) => call(request().data.image) };
  return { images: new AnswerImages({ api, journal: { mention } }, read), call, mention };
}
const uploaded = async (name) => ({ ok: true, data: { image_key: `img_${name}` } });

it('uploads each image once, and no more than a few for a turn', async () => {
  const { images, call } = imagesWith(uploaded);
  await images.upload('![](a) ![](a)');
  await images.upload(['![](a)', ...Array.from({ length: 50 }, (_, n) => `![](n${n})`)].join(' '));
  await images.upload('![](b)');
  expect(call).toHaveBeenCalledTimes(MAX_IMAGES);
  expect(images.keys.size).toBe(MAX_IMAGES);
});

it('goes on without an upload that is slow or refused, and takes no key that comes late', async () => {
  vi.useFakeTimers();
  const { images, mention } = imagesWith(async (name) => {
    if (name === 'slow') await sleep(2 * IMAGE_WAIT_MS);
    return name === 'refused' ? { ok: false, trouble: 'quota', code: 99991403 } : uploaded(name);
  });
  const order = [];
  void images.upload('![](slow) ![](refused) ![](a)').then(() => order.push('answer'));
  void sleep(1.5 * IMAGE_WAIT_MS).then(() => order.push('later'));
  await vi.runAllTimersAsync().finally(() => vi.useRealTimers());
  expect(order).toEqual(['answer', 'later']);
  expect([...images.keys]).toEqual([['a', 'img_a']]);
  expect(mention).toHaveBeenCalledOnce();
});

it('keeps from the plugin only the media that a card really shows', async () => {
  const { images } = imagesWith(uploaded);
  await images.upload('![](a)');
  const both = { mediaUrl: 'copy of a', mediaUrls: ['copy of a', 'b'] };
  expect(await images.unshown(both, '![](img_a)')).toEqual({ mediaUrl: 'b', mediaUrls: ['b'] });
  expect(await images.unshown({ mediaUrl: 'copy of a' }, '![](img_a)')).toBeUndefined();
  expect(await images.unshown(both, 'a, as text')).toBe(both);
});

it('does not upload what the plugin has sent already', async () => {
  const { images, call } = imagesWith(uploaded);
  await images.unshown({ mediaUrl: 'copy of a' }, '');
  await images.upload('![](a) ![](b)');
  expect(call.mock.calls).toEqual([['b']]);
});
