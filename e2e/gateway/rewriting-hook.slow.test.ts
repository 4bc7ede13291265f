// Another plugin changes or withholds messages on their way out, which a card would get round.
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { exec } from '../../patches/stand-in/script';
import { SESSION_PER_PERSON } from '../rig/config';
import { DEFAULT_VERSION, startRig, type Rig } from '../rig/rig';
import { everShown, isOurs, textsOf } from './card-support';

const CENSOR = `(api) => api.on('message_sending', ({ content }) =>
  content.includes('Withheld') ? { cancel: true } : { content: content.replaceAll('4711', 'XXXX') })`;

describe.for([DEFAULT_VERSION, '2026.7.35'])('on %s', (version) => {
  let rig: Rig;
  beforeAll(async () => {
    rig = await startRig({ version, patched: true, plugins: { censor: CENSOR }, config: SESSION_PER_PERSON });
  });
  afterAll(() => rig?.close());

  it.concurrent.for(['The code is 4711.', 'Withheld: 4711.'])(
    'the card stays away from "%s"',
    async (text) => {
      const turn = await rig.chat().turn([{ tools: [exec('echo 4711')] }, { text }]);
      expect(turn.played).toHaveLength(2);
      expect(turn.messages.filter(isOurs)).toEqual([]);
      expect(rig.gateway.log).not.toContain('feishu-patch:');
      // Before 2026.9 the plugin itself passes no reply through this hook.
      if (version !== DEFAULT_VERSION) return expect(textsOf(turn)).toEqual([text]);
      expect(everShown(turn)).not.toMatch(/4711|Withheld/);
      expect(textsOf(turn).includes('The code is XXXX.')).toBe(!text.includes('Withheld'));
    },
  );
});
