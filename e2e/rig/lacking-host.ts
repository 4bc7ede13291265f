// OpenClaw 2026.9.6, changed to keep from plugins the one signal that its environment names.
import { editedHost, type HostEdit } from './edited-host';
import { openclawHost, type Host } from './host';

/** Holds a reply option's name, a stream's, or `deliver`. */
export const LACKING = 'FPM_HOST_LACKS';

const CHANNEL_TURN = 'lifecycle-CJZlG1Ii.mjs';
const EDITS: HostEdit[] = [
  {
    file: CHANNEL_TURN,
    find: 'const replyPipeline = resolveAssembledReplyPipeline(params);',
    replace: `const replyPipeline = resolveAssembledReplyPipeline(params);
      replyPipeline.replyOptions = { ...replyPipeline.replyOptions, [process.env.${LACKING}]: undefined };`,
  },
  {
    file: 'runtime-DkD2SJzC.mjs',
    find: '\t\tonAgentEvent,',
    replace: `onAgentEvent: (listener) =>
      onAgentEvent((event) => event.stream !== process.env.${LACKING} && listener(event)),`,
  },
  {
    file: CHANNEL_TURN,
    find: 'const rawDeliver = delivery.deliver?.bind(delivery);',
    replace: `const rawDeliver = process.env.${LACKING} === 'deliver'
      ? async () => ({ visibleReplySent: true })
      : delivery.deliver?.bind(delivery);`,
  },
];

export const lackingHost = async (): Promise<Host> =>
  editedHost(await openclawHost('2026.9.6'), 'lacking', EDITS);
