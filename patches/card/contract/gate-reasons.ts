// Every reason for which a turn is left to the plugin. The gate decides by this list, and the doctor explains by it.

export const GATE_REASONS = [
  /** The user has rolled the patch back, or removed it. */
  'dismissed',
  /** Streaming is off, `renderMode` is `raw`, or the turn answers another bot. */
  'not-streaming',
  /** Another plugin rewrites outgoing messages. */
  'rewriting-hook',
  /** `visibleReplies` is `message_tool`. */
  'message-tool',
  /** `session.sendPolicy`, or `/send off`, mutes the chat. */
  'muted',
  /** The plugin takes replies in a way that we do not know. */
  'unknown-delivery',
  /** The host lacks what one of these checks needs. */
  'cannot-check',
] as const;

/** A plugin with one of these hooks may change a message, which a live card would have shown already. */
export const REWRITING_HOOKS = ['message_sending', 'reply_payload_sending'];

export type GateReason = (typeof GATE_REASONS)[number];
