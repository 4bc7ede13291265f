// OpenClaw 2026.9.6, changed to keep from plugins the signals that its environment names.
import { editedHost, type HostEdit } from './edited-host';
import { openclawHost, type Host } from './host';

/** Holds a list with commas: names of reply options, of streams, and `deliver`. */
export const LACKING = 'FPM_HOST_LACKS';

const LACKED = `process.env.${LACKING}.split(',')`;
const CHANNEL_TURN = 'lifecycle-CJZlG1Ii.mjs';
const EDITS: HostEdit[] = [
  {
    file: CHANNEL_TURN,
    find: 'const replyPipeline = resolveAssembledReplyPipeline(params);',
    replace: `const replyPipeline = resolveAssembledReplyPipeline(params);
      for (const name of ${LACKED})
        replyPipeline.replyOptions = { ...replyPipeline.replyOptions, [name]: undefined };`,
  },
  {
    file: 'runtime-DkD2SJzC.mjs',
    find: '\t\tonAgentEvent,',
    replace: `onAgentEvent: (listener) =>
      onAgentEvent((event) => !${LACKED}.includes(event.stream) && listener(event)),`,
  },
  {
    file: CHANNEL_TURN,
    find: 'const rawDeliver = delivery.deliver?.bind(delivery);',
    replace: `const rawDeliver = ${LACKED}.includes('deliver')
      ? async () => ({ visibleReplySent: true })
      : delivery.deliver?.bind(delivery);`,
  },
];

export const lackingHost = async (): Promise<Host> =>
  editedHost(await openclawHost('2026.9.6'), 'lacking', EDITS);
