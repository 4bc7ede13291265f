"use strict";
(() => {
  // card/contract/feishu-codes.ts
  var SCOPE_MISSING = 99991672;
  var QUOTA_SPENT = 99991403;

  // card/feishu/journal.ts
  var CALLS_PER_RECORD = 5;
  var isAboutTheApp = (failure) => failure?.trouble === "denied" || failure?.trouble === "quota";
  function describeFailure({ trouble, code: code2, scopes = [] }) {
    if (code2 === 0) return "no response from Feishu";
    if (trouble === "quota") return `code ${code2}: the monthly API quota is used up`;
    if (trouble === "audit") return `code ${code2}: the text did not pass Feishu's content check`;
    return scopes.length > 0 ? `code ${code2}: the app lacks the scope ${scopes.join(" or ")}` : `code ${code2}`;
  }
  var REASON_FOR = {
    transient: "no-answer",
    denied: "denied",
    quota: "quota",
    audit: "audit",
    token: "token"
  };
  var causeOf = ({ trouble, code: code2 }) => ({
    reason: code2 === SCOPE_MISSING ? "scope" : REASON_FOR[trouble] ?? "rejected",
    ...code2 !== 0 && { code: code2 }
  });
  var describeFault = (error) => error instanceof Error ? `${error.name} ${/^\s+(at .*)$/m.exec(error.stack ?? "")?.[1] ?? ""}` : typeof error;
  var Journal = class {
    constructor(account, sinks, kind = "turn") {
      this.account = account;
      this.sinks = sinks;
      this.kind = kind;
    }
    account;
    sinks;
    kind;
    calls = { card: 0, message: 0, reaction: 0 };
    /** Metered calls that are not in the day's counts yet. Below 0 if one that is there proved unmetered. */
    unrecordedCalls = 0;
    isTurnRecorded = false;
    isTransferred = false;
    startedAt = Date.now();
    refusal;
    delivery;
    lastCause = { reason: "unknown" };
    /** Of a `delivery` other than `card`. */
    cause;
    /** How the turn stood at the last report. */
    reported;
    said = /* @__PURE__ */ new Set();
    count(url) {
      if (this.unrecordedCalls >= CALLS_PER_RECORD) this.sinks.recordUsage(this.takeCounts());
      if (url.includes("/cardkit/")) this.calls.card++;
      else if (url.includes("/reactions")) this.calls.reaction++;
      else if (url.includes("/im/")) this.calls.message++;
      else return;
      this.unrecordedCalls++;
    }
    /** The last call failed with 4xx or 5xx, or got no response, so the quota does not count it. */
    unmetered() {
      this.unrecordedCalls--;
    }
    /** Feishu's refusal made us give something up. `consequence` says what. */
    refused(consequence, failure) {
      this.lastCause = causeOf(failure);
      const outranks = isAboutTheApp(failure) || !isAboutTheApp(this.refusal);
      if (failure.trouble !== "transient" && outranks) this.refusal = failure;
      if (isAboutTheApp(failure)) {
        if (this.account.loggedCode === failure.code) return;
        this.account.loggedCode = failure.code;
      }
      this.once(consequence, describeFailure(failure));
    }
    /** Feishu is failing the card's last writes. If they are given up, this is why. */
    failing(failure) {
      this.lastCause = causeOf(failure);
    }
    /** For the log alone: a refusal that cost the reader no text, and says nothing of whether cards work. */
    mention(consequence, failure) {
      this.once(consequence, describeFailure(failure));
    }
    /** The first cause is the one that is counted: later refusals follow from it. */
    fellShort(delivery, cause = this.lastCause) {
      if (this.delivery === "failed" || this.delivery === delivery) return;
      this.delivery = delivery;
      this.cause = cause;
    }
    /** A reply that was on disk has been given up. */
    dropped(reason, why) {
      this.once("a reply that was still owed is lost", why);
      this.fellShort("failed", { reason });
    }
    /** A later try has the rest of the reply, so the turn does not show that cards work. */
    transferred() {
      this.isTransferred = true;
      if (this.kind !== "redelivery") this.once("the reply has not arrived yet", "it is left to a later try");
    }
    /** Our own code threw. */
    fault(error) {
      this.once("internal error, the reply is not affected", describeFault(error));
    }
    /** Logs the calls made since the last report, if there were any. */
    report() {
      const { card, message, reaction } = this.calls;
      const total = card + message + reaction;
      if (total === 0 && this.delivery === this.reported?.delivery) return;
      this.say("log", `turn api calls: total=${total} card=${card} message=${message} reaction=${reaction}`);
      if (card > 0 && !this.isTransferred) this.delivery ??= "card";
      const { startedAt, delivery, refusal } = this;
      const counts = { ...this.takeCounts(), ...this.newMiss() };
      this.sinks.recordTurn({ account: this.account.id, startedAt, calls: total, delivery, refusal, counts });
      if (delivery === "card" && !refusal) this.account.loggedCode = void 0;
      this.calls = { card: 0, message: 0, reaction: 0 };
      this.reported = { delivery };
    }
    newMiss() {
      const { delivery: result, cause } = this;
      if (!cause || !result || result === "card") return {};
      if (this.kind === "task" || result === this.reported?.delivery) return {};
      return { [result === "failed" ? "failures" : "fallbacks"]: 1, misses: [{ result, ...cause, count: 1 }] };
    }
    takeCounts() {
      const turns = Number(this.kind === "turn" && !this.isTurnRecorded);
      const calls = Math.max(0, this.unrecordedCalls);
      this.isTurnRecorded = true;
      this.unrecordedCalls -= calls;
      return { turns, calls };
    }
    once(what, why) {
      if (!this.said.has(what)) this.say("error", `${what} (${why})`);
      this.said.add(what);
    }
    say(level, line3) {
      try {
        this.sinks[level]?.(`feishu[${this.account.id}]: feishu-patch: ${line3}`);
      } catch {
      }
    }
  };

  // card/contract/values.ts
  var fields = (value2) => typeof value2 === "object" && value2 !== null ? value2 : {};
  var filled = (value2) => typeof value2 === "string" && value2 !== "" ? value2 : void 0;
  var numeric = (value2) => typeof value2 === "number" && Number.isFinite(value2) ? value2 : void 0;
  function parseJson(text2) {
    try {
      return JSON.parse(text2);
    } catch {
      return void 0;
    }
  }

  // card/host/clicks.ts
  var ACTION = "feishu-patch.card";
  var EARLIER_STOP = "feishu-patch.stop";
  var NOT_STORED = { onAdopted: () => void 0 };
  var buttonValue = (ticket, choice) => ({
    oc: "ocf1",
    k: "button",
    a: ACTION,
    m: { ticket, choice: JSON.stringify(choice) },
    c: { e: 1 }
  });
  function readClick(params) {
    const { action, operator, context } = fields(fields(params).event);
    const { a, m } = fields(fields(action).value);
    if (a !== ACTION && a !== EARLIER_STOP) return void 0;
    return {
      ticket: filled(fields(m).ticket),
      choice: filled(fields(m).choice),
      person: filled(fields(operator).open_id),
      chatId: filled(fields(context).chat_id),
      messageId: filled(fields(context).open_message_id)
    };
  }
  function isClickOn(click, card) {
    const { chatId, person, messageId = "" } = click;
    return messageId.startsWith("card-action-c-") ? [chatId, person].includes(card.chatId) : messageId === card.messageId;
  }
  function placeOfReplies({ id, place }, { replyInThread }) {
    const beginsThread = replyInThread && !place.root_id && !place.thread_id;
    return beginsThread ? { ...place, root_id: id } : place;
  }
  function asTyped(params, text2, place) {
    const { event, botOpenId } = fields(params);
    const { operator, context } = fields(event);
    const { chat_id, open_message_id } = fields(context);
    const mentions = place.chat_type === "p2p" ? [] : [{ key: "@_bot", id: { open_id: botOpenId }, name: "bot" }];
    const message = {
      ...place,
      chat_id,
      message_id: `card-action-${crypto.randomUUID()}`,
      reply_target_message_id: open_message_id,
      message_type: "text",
      content: JSON.stringify({ text: text2 }),
      mentions
    };
    return {
      ...fields(params),
      turnAdoptionLifecycle: NOT_STORED,
      event: { sender: { sender_id: operator }, message }
    };
  }

  // card/contract/gate-reasons.ts
  var GATE_REASONS = [
    /** The user has rolled the patch back, or removed it. */
    "dismissed",
    /** Streaming is off, `renderMode` is `raw`, or the turn answers another bot. */
    "not-streaming",
    /** Another plugin rewrites outgoing messages. */
    "rewriting-hook",
    /** `visibleReplies` is `message_tool`. */
    "message-tool",
    /** `session.sendPolicy`, or `/send off`, mutes the chat. */
    "muted",
    /** The plugin takes replies in a way that we do not know. */
    "unknown-delivery",
    /** The host lacks what one of these checks needs. */
    "cannot-check"
  ];
  var REWRITING_HOOKS = ["message_sending", "reply_payload_sending"];

  // card/host/session-entry.ts
  var READ_TIMEOUT_MS = 5e3;
  var canReadSessions = (sdk) => Boolean(sdk.getSessionEntryAsync ?? sdk.getSessionEntry);
  function inTime(reading) {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error("The session store did not answer")), READ_TIMEOUT_MS);
      void reading.then(resolve, reject).finally(() => clearTimeout(timer));
    });
  }
  function readSession({ cfg, agentId, sessionKey }, sdk) {
    if (!sessionKey) return void 0;
    const where = { agentId, sessionKey, storePath: sdk.resolveStorePath?.(cfg.session?.store, { agentId }) };
    return sdk.getSessionEntryAsync ? inTime(sdk.getSessionEntryAsync(where)) : sdk.getSessionEntry?.(where);
  }
  async function readUsage(params, sdk) {
    try {
      const entry = await readSession(params, sdk);
      return {
        inputTokens: numeric(entry?.inputTokens),
        outputTokens: numeric(entry?.outputTokens),
        contextUsed: entry?.totalTokensFresh === false ? void 0 : numeric(entry?.totalTokens),
        contextWindow: numeric(entry?.contextTokens)
      };
    } catch {
      return {};
    }
  }

  // card/host/gate.ts
  var OWN_HARNESSES = [void 0, "openclaw", "pi"];
  var UNCHECKED = { reason: "cannot-check" };
  var isGroupChat = ({ skipReplyToInMessages, sessionKey = "" }) => !skipReplyToInMessages && !/^agent:[^:]+:(?:[^:]+:){0,2}direct:/.test(sessionKey);
  function visibleReplies(params) {
    const { messages } = params.cfg;
    return (isGroupChat(params) ? messages?.groupChat?.visibleReplies : void 0) ?? messages?.visibleReplies;
  }
  function reasonBeforeSession({
    params,
    stock,
    sdk,
    isDismissed: isDismissed2,
    checksHooks
  }) {
    if (isDismissed2) return "dismissed";
    if (!stock.isInterceptable) return "unknown-delivery";
    const streams = Boolean(stock.replyOptions.onPartialReply);
    const runner = streams && checksHooks ? void 0 : sdk.getGlobalHookRunner?.();
    if (REWRITING_HOOKS.some((name) => runner?.hasHooks(name))) return "rewriting-hook";
    if (!streams) return "not-streaming";
    if (visibleReplies(params) === "message_tool") return "message-tool";
    if (!checksHooks && !sdk.getGlobalHookRunner) return "cannot-check";
    return params.sessionKey && !canReadSessions(sdk) ? "cannot-check" : void 0;
  }
  function bySession({ params, sdk, renderMode }, entry) {
    const { cfg, sessionKey = "" } = params;
    const isGroup = isGroupChat(params);
    const chatType = entry?.chatType ?? (isGroup ? "group" : "direct");
    const policy = sdk.resolveSendPolicy?.({ cfg, entry, sessionKey, channel: "feishu", chatType }) ?? entry?.sendPolicy;
    if (policy === "deny") return { reason: "muted" };
    if (policy === void 0 && cfg.session?.sendPolicy) return UNCHECKED;
    const mayBeMuted = visibleReplies(params) === void 0 && !OWN_HARNESSES.includes(entry?.agentHarnessId);
    return { mayBeMuted, opensAtOnce: (!isGroup || renderMode === "card") && !mayBeMuted };
  }
  function admit(facts) {
    const reason = reasonBeforeSession(facts);
    if (reason) return { reason };
    try {
      const entry = readSession(facts.params, facts.sdk);
      if (!(entry instanceof Promise)) return bySession(facts, entry);
      return entry.then((found) => bySession(facts, found)).catch(() => UNCHECKED);
    } catch {
      return UNCHECKED;
    }
  }
  async function isMuted(params, sdk) {
    if (visibleReplies(params) === "message_tool") return true;
    const { reason } = bySession({ params, sdk }, await readSession(params, sdk));
    if (reason === "cannot-check") throw new Error("The send policy cannot be read");
    return reason === "muted";
  }

  // card/host/shapes.ts
  var AS_DELIVERY = {
    deliver: (ours) => ours,
    deliverPrepared: (ours) => (plan, info) => ours(fields(fields(plan).payload), info)
  };
  var deliveriesOf = (delivery) => Object.keys(delivery).filter(
    (name) => name === "durable" && delivery[name] || name.startsWith("deliver") && typeof delivery[name] === "function"
  );
  function asStock(hooks, delivery, replyOptions2) {
    const names = deliveriesOf(delivery);
    return {
      ...hooks,
      deliver: delivery.deliver,
      replyOptions: fields(replyOptions2),
      isInterceptable: names.includes("deliver") && names.every((name) => name in AS_DELIVERY)
    };
  }
  function intercepted(delivery, ours) {
    const names = deliveriesOf(delivery);
    return { ...delivery, ...Object.fromEntries(names.map((name) => [name, AS_DELIVERY[name](ours)])) };
  }
  function withFallback(made, reply) {
    const warn = made.ensureNoVisibleReplyFallback;
    if (typeof warn !== "function") return made;
    const ensureNoVisibleReplyFallback = (...args) => reply.ensureVisible(() => Reflect.apply(warn, made, args));
    return { ...made, ensureNoVisibleReplyFallback };
  }
  function planShape(factory) {
    const stockOf = ({ dispatcherOptions, delivery, replyOptions: replyOptions2 }) => asStock(fields(dispatcherOptions), fields(delivery), replyOptions2);
    return {
      checksHooks: true,
      read: (params) => stockOf(fields(factory(params))),
      build(params, engage) {
        const made = fields(factory(params));
        const stock = stockOf(made);
        const reply = engage(stock);
        if (!reply) return made;
        const { deliver, ...hooks } = reply.hooks();
        return {
          ...withFallback(made, reply),
          dispatcherOptions: { ...fields(made.dispatcherOptions), ...hooks },
          delivery: intercepted(fields(made.delivery), deliver),
          replyOptions: reply.options(stock)
        };
      }
    };
  }
  var MAKER = "createReplyDispatcherWithTyping";
  function dispatcherShape(factory, runtime) {
    function capture(params) {
      const makers = fields(runtime().channel?.reply);
      const maker = makers[MAKER];
      let hooks = {};
      makers[MAKER] = (given) => (hooks = given, { replyOptions: {} });
      try {
        const made = fields(factory(params));
        return { made, hooks };
      } finally {
        makers[MAKER] = maker;
      }
    }
    return {
      checksHooks: false,
      read(params) {
        const { made, hooks } = capture(params);
        return asStock(hooks, hooks, made.replyOptions);
      },
      build(params, engage) {
        const { made, hooks } = capture(params);
        const stock = asStock(hooks, hooks, made.replyOptions);
        const reply = engage(stock);
        if (!reply) return factory(params);
        const options = reply.options(stock);
        const make = fields(runtime().channel?.reply)[MAKER];
        const { deliver, ...ours } = reply.hooks();
        const { dispatcher, markDispatchIdle, replyOptions: replyOptions2 } = make({
          ...intercepted(hooks, deliver),
          ...ours
        });
        return {
          ...withFallback(made, reply),
          dispatcher,
          markDispatchIdle,
          replyOptions: { ...replyOptions2, ...options }
        };
      }
    };
  }
  var shapeOf = (factory, runtime) => String(factory).includes(MAKER) ? dispatcherShape(factory, runtime) : planShape(factory);

  // card/host/events.ts
  var callId = (data) => filled(data.toolCallId) ?? filled(data.itemId)?.replace(/^(?:tool|command|patch):/, "");
  var isHidden = (data) => data.hideFromChannelProgress === true || data.suppressChannelProgress === true;
  var hasFailed = ({ status }) => status === "failed" || status === "error" || status === "blocked";
  function readToolStart(data) {
    const name = filled(data.name) ?? filled(data.tool);
    if (!name || (data.phase ?? "start") !== "start") return void 0;
    return { type: "tool-start", id: callId(data), name, args: data.args };
  }
  function readToolEnd(data) {
    if (data.phase !== "result" && data.phase !== "end") return void 0;
    const result = data.result ?? data.output;
    const details = fields(fields(result).details);
    return {
      type: "tool-end",
      id: callId(data),
      name: filled(data.name) ?? filled(data.tool),
      failed: data.isError === true || hasFailed(data) || hasFailed(details),
      exitCode: numeric(details.exitCode) ?? numeric(data.exitCode),
      result
    };
  }
  function readItem(data) {
    const text2 = filled(data.progressText);
    if (data.kind === "preamble")
      return text2 ? { type: "commentary", text: text2, id: filled(data.itemId) } : void 0;
    if (data.kind === "model-wait")
      return { type: "delay", delay: data.phase === "end" ? void 0 : { kind: "slow" } };
    const id = callId(data);
    const name = filled(data.name);
    if (id === void 0 || data.kind !== "tool" && data.kind !== "command") return void 0;
    if (data.phase === "end")
      return { type: "tool-end", id, name, failed: hasFailed(data), result: data.error ?? data.summary };
    return name ? { type: "tool-start", id, name } : void 0;
  }
  function readCommandOutput(data) {
    const id = callId(data);
    if (data.phase !== "end" || id === void 0) return void 0;
    return {
      type: "tool-end",
      id,
      failed: hasFailed(data),
      exitCode: numeric(data.exitCode),
      result: data.output
    };
  }
  var STEP_STATUS = /* @__PURE__ */ new Map([
    ["completed", "done"],
    ["in_progress", "current"]
  ]);
  function readPlan(data) {
    const steps = (Array.isArray(data.steps) ? data.steps : []).flatMap((given) => {
      const text2 = filled(given) ?? filled(fields(given).step);
      return text2 ? [{ text: text2, status: STEP_STATUS.get(fields(given).status) ?? "pending" }] : [];
    });
    return { type: "plan", steps };
  }
  var APPROVAL_PHASES = /* @__PURE__ */ new Map([
    ["waiting-approval", "waiting"],
    ["requested", "requested"],
    ["approval-resolved", "resolved"]
  ]);
  function readApproval(data) {
    const [id, call2, phase] = [filled(data.approvalId), callId(data), APPROVAL_PHASES.get(data.phase)];
    return id && call2 && phase ? { id, callId: call2, phase } : void 0;
  }
  function readRetry(data) {
    const [attempt2, maxAttempts] = [numeric(data.attempt), numeric(data.maxAttempts)];
    if (data.phase !== "retrying" || !attempt2 || !maxAttempts) return void 0;
    return { type: "delay", delay: { kind: "retry", attempt: attempt2, maxAttempts } };
  }
  function readModel(data) {
    const model = data.phase === "model" ? filled(data.model) : void 0;
    const fallback2 = data.phase === "fallback_step" ? filled(data.fallbackStepToModel) : void 0;
    if (fallback2) return { type: "usage", usage: { change: { to: fallback2, isFallback: true } } };
    return model ? { type: "usage", usage: { model } } : void 0;
  }
  function resultOf({ phase, aborted, stopReason, yielded }) {
    if (yielded === true) return "yielded";
    if (stopReason === "restart") return "restarted";
    if (stopReason === "timeout") return "failed";
    if (aborted === true || stopReason === "aborted") return "stopped";
    return phase === "error" && stopReason !== "stop" || stopReason === "error" ? "failed" : "done";
  }
  function readLifecycle(data) {
    const { phase } = data;
    if (phase === "start") return { type: "run-start" };
    if (phase === "finishing" && !data.error) return { type: "run-finishing" };
    return phase === "end" || phase === "error" ? { type: "run-end", result: resultOf(data) } : void 0;
  }

  // card/host/signals.ts
  var HostSignals = class {
    constructor(record2) {
      this.record = record2;
    }
    record;
    heard = /* @__PURE__ */ new Set();
    due = /* @__PURE__ */ new Set();
    hear(name) {
      this.heard.add(name);
    }
    hasHeard(name) {
      return this.heard.has(name);
    }
    expect(signals) {
      for (const signal of signals) this.due.add(signal);
      this.record([...this.due].filter((signal) => !this.heard.has(signal)));
    }
  };
  function evidenceIn(stream, data) {
    switch (stream) {
      case "lifecycle":
        return data.phase === "model" ? ["lifecycle", "model"] : ["lifecycle"];
      case "item":
        return data.kind === "tool" || data.kind === "preamble" ? ["item"] : [];
      case "assistant":
        if (!filled(data.delta) || data.delta === data.text) return [];
        return filled(data.itemId) ? ["assistant", "named-message"] : ["assistant"];
      case "tool":
      case "plan":
      case "command_output":
        return [stream];
      default:
        return [];
    }
  }
  var TurnSignals = class {
    constructor(host) {
      this.host = host;
    }
    host;
    heard = /* @__PURE__ */ new Set();
    hear(name) {
      this.heard.add(name);
      this.host.hear(name);
    }
    /** An event of the turn's own run. */
    hearEvent({ stream, data }) {
      if (!isHidden(fields(data))) for (const name of evidenceIn(stream, fields(data))) this.hear(name);
    }
    /** For a turn that ran to its end. OpenClaw withholds callbacks from one with no reply, such as a muted one. */
    finish() {
      const has = (...names) => names.some((name) => this.heard.has(name));
      if (!has("deliver", "reply-due") || !has("onModelSelected", "model")) return;
      const isDue = {
        onAgentRunStart: true,
        onModelSelected: true,
        onAssistantMessageStart: has("named-message"),
        onPartialReply: has("assistant"),
        onToolStart: has("tool"),
        onItemEvent: has("item"),
        onCommandOutput: has("command_output"),
        onPlanUpdate: has("plan"),
        lifecycle: true,
        tool: has("onToolStart"),
        deliver: true
      };
      this.host.expect(Object.keys(isDue).filter((signal) => isDue[signal]));
    }
  };

  // ../node_modules/valibot/dist/index.mjs
  var store$4;
  var DEFAULT_CONFIG = {
    lang: void 0,
    message: void 0,
    abortEarly: void 0,
    abortPipeEarly: void 0
  };
  // @__NO_SIDE_EFFECTS__
  function getGlobalConfig(config$1) {
    if (!config$1 && !store$4) return DEFAULT_CONFIG;
    return {
      lang: config$1?.lang ?? store$4?.lang,
      message: config$1?.message,
      abortEarly: config$1?.abortEarly ?? store$4?.abortEarly,
      abortPipeEarly: config$1?.abortPipeEarly ?? store$4?.abortPipeEarly
    };
  }
  var store$3;
  // @__NO_SIDE_EFFECTS__
  function getGlobalMessage(lang) {
    return store$3?.get(lang);
  }
  var store$2;
  // @__NO_SIDE_EFFECTS__
  function getSchemaMessage(lang) {
    return store$2?.get(lang);
  }
  var store$1;
  // @__NO_SIDE_EFFECTS__
  function getSpecificMessage(reference2, lang) {
    return store$1?.get(reference2)?.get(lang);
  }
  // @__NO_SIDE_EFFECTS__
  function _stringify(input) {
    const type = typeof input;
    if (type === "string") return `"${input}"`;
    if (type === "number" || type === "bigint" || type === "boolean") return `${input}`;
    if (type === "object" || type === "function") return (input && Object.getPrototypeOf(input)?.constructor?.name) ?? "null";
    return type;
  }
  function _addIssue(context, label, dataset, config$1, other) {
    const input = other && "input" in other ? other.input : dataset.value;
    const expected = other?.expected ?? context.expects ?? null;
    const received = other?.received ?? /* @__PURE__ */ _stringify(input);
    const issue = {
      kind: context.kind,
      type: context.type,
      input,
      expected,
      received,
      message: `Invalid ${label}: ${expected ? `Expected ${expected} but r` : "R"}eceived ${received}`,
      requirement: context.requirement,
      path: other?.path,
      issues: other?.issues,
      lang: config$1.lang,
      abortEarly: config$1.abortEarly,
      abortPipeEarly: config$1.abortPipeEarly
    };
    const isSchema = context.kind === "schema";
    const message$1 = other?.message ?? context.message ?? /* @__PURE__ */ getSpecificMessage(context.reference, issue.lang) ?? (isSchema ? /* @__PURE__ */ getSchemaMessage(issue.lang) : null) ?? config$1.message ?? /* @__PURE__ */ getGlobalMessage(issue.lang);
    if (message$1 !== void 0) issue.message = typeof message$1 === "function" ? message$1(issue) : message$1;
    if (isSchema) dataset.typed = false;
    if (dataset.issues) dataset.issues.push(issue);
    else dataset.issues = [issue];
  }
  // @__NO_SIDE_EFFECTS__
  function _isSameValueZero(value1, value2) {
    return value1 === value2 || Number.isNaN(value1) && Number.isNaN(value2);
  }
  // @__NO_SIDE_EFFECTS__
  function _isValidObjectKey(object$1, key) {
    return Object.prototype.hasOwnProperty.call(object$1, key) && key !== "__proto__" && key !== "prototype" && key !== "constructor";
  }
  // @__NO_SIDE_EFFECTS__
  function _joinExpects(values$1, separator) {
    const list2 = [...new Set(values$1)];
    if (list2.length > 1) return `(${list2.join(` ${separator} `)})`;
    return list2[0] ?? "never";
  }
  function _standardSchema(schema) {
    schema["~standard"] = {
      version: 1,
      vendor: "valibot",
      validate: (value$1) => schema["~run"]({ value: value$1 }, /* @__PURE__ */ getGlobalConfig())
    };
    return schema;
  }
  var ValiError = class extends Error {
    /**
    * Creates a Valibot error with useful information.
    *
    * @param issues The error issues.
    */
    constructor(issues) {
      super(issues[0].message);
      this.name = "ValiError";
      this.issues = issues;
    }
  };
  var EMOJI_REGEX = new RegExp("^(?:[\\u{1F1E6}-\\u{1F1FF}]{2}|\\u{1F3F4}[\\u{E0061}-\\u{E007A}]{2}[\\u{E0030}-\\u{E0039}\\u{E0061}-\\u{E007A}]{1,3}\\u{E007F}|(?:\\p{Emoji}\\uFE0F\\u20E3?|\\p{Emoji_Modifier_Base}\\p{Emoji_Modifier}?|(?![\\p{Emoji_Modifier_Base}\\u{1F1E6}-\\u{1F1FF}])\\p{Emoji_Presentation})(?:\\u200D(?:\\p{Emoji}\\uFE0F\\u20E3?|\\p{Emoji_Modifier_Base}\\p{Emoji_Modifier}?|(?![\\p{Emoji_Modifier_Base}\\u{1F1E6}-\\u{1F1FF}])\\p{Emoji_Presentation}))*)+$", "u");
  // @__NO_SIDE_EFFECTS__
  function finite(message$1) {
    return {
      kind: "validation",
      type: "finite",
      reference: finite,
      async: false,
      expects: null,
      requirement: Number.isFinite,
      message: message$1,
      "~run"(dataset, config$1) {
        if (dataset.typed && !this.requirement(dataset.value)) _addIssue(this, "finite", dataset, config$1);
        return dataset;
      }
    };
  }
  // @__NO_SIDE_EFFECTS__
  function minValue(requirement, message$1) {
    return {
      kind: "validation",
      type: "min_value",
      reference: minValue,
      async: false,
      expects: `>=${requirement instanceof Date ? requirement.toJSON() : /* @__PURE__ */ _stringify(requirement)}`,
      requirement,
      message: message$1,
      "~run"(dataset, config$1) {
        if (dataset.typed && !(dataset.value >= this.requirement)) _addIssue(this, "value", dataset, config$1, { received: dataset.value instanceof Date ? dataset.value.toJSON() : /* @__PURE__ */ _stringify(dataset.value) });
        return dataset;
      }
    };
  }
  // @__NO_SIDE_EFFECTS__
  function safeInteger(message$1) {
    return {
      kind: "validation",
      type: "safe_integer",
      reference: safeInteger,
      async: false,
      expects: null,
      requirement: Number.isSafeInteger,
      message: message$1,
      "~run"(dataset, config$1) {
        if (dataset.typed && !this.requirement(dataset.value)) _addIssue(this, "safe integer", dataset, config$1);
        return dataset;
      }
    };
  }
  var ABORT_EARLY_CONFIG = { abortEarly: true };
  // @__NO_SIDE_EFFECTS__
  function getFallback(schema, dataset, config$1) {
    return typeof schema.fallback === "function" ? schema.fallback(dataset, config$1) : schema.fallback;
  }
  // @__NO_SIDE_EFFECTS__
  function fallback(schema, fallback$1) {
    return _standardSchema({
      ...schema,
      fallback: fallback$1,
      "~run"(dataset, config$1) {
        const outputDataset = schema["~run"](dataset, config$1);
        return outputDataset.issues ? {
          typed: true,
          value: /* @__PURE__ */ getFallback(this, outputDataset, config$1)
        } : outputDataset;
      }
    });
  }
  // @__NO_SIDE_EFFECTS__
  function getDefault(schema, dataset, config$1) {
    return typeof schema.default === "function" ? schema.default(dataset, config$1) : schema.default;
  }
  // @__NO_SIDE_EFFECTS__
  function is(schema, input) {
    return !schema["~run"]({ value: input }, ABORT_EARLY_CONFIG).issues;
  }
  // @__NO_SIDE_EFFECTS__
  function array(item, message$1) {
    return _standardSchema({
      kind: "schema",
      type: "array",
      reference: array,
      expects: "Array",
      async: false,
      item,
      message: message$1,
      "~run"(dataset, config$1) {
        const input = dataset.value;
        if (Array.isArray(input)) {
          dataset.typed = true;
          dataset.value = [];
          for (let key = 0; key < input.length; key++) {
            const value$1 = input[key];
            const itemDataset = this.item["~run"]({ value: value$1 }, config$1);
            if (itemDataset.issues) {
              const pathItem = {
                type: "array",
                origin: "value",
                input,
                key,
                value: value$1
              };
              for (const issue of itemDataset.issues) {
                if (issue.path) issue.path.unshift(pathItem);
                else issue.path = [pathItem];
                dataset.issues?.push(issue);
              }
              if (!dataset.issues) dataset.issues = itemDataset.issues;
              if (config$1.abortEarly) {
                dataset.typed = false;
                break;
              }
            }
            if (!itemDataset.typed) dataset.typed = false;
            dataset.value.push(itemDataset.value);
          }
        } else _addIssue(this, "type", dataset, config$1);
        return dataset;
      }
    });
  }
  // @__NO_SIDE_EFFECTS__
  function boolean(message$1) {
    return _standardSchema({
      kind: "schema",
      type: "boolean",
      reference: boolean,
      expects: "boolean",
      async: false,
      message: message$1,
      "~run"(dataset, config$1) {
        if (typeof dataset.value === "boolean") dataset.typed = true;
        else _addIssue(this, "type", dataset, config$1);
        return dataset;
      }
    });
  }
  // @__NO_SIDE_EFFECTS__
  function custom(check$1, message$1) {
    return _standardSchema({
      kind: "schema",
      type: "custom",
      reference: custom,
      expects: "unknown",
      async: false,
      check: check$1,
      message: message$1,
      "~run"(dataset, config$1) {
        if (this.check(dataset.value)) dataset.typed = true;
        else _addIssue(this, "type", dataset, config$1);
        return dataset;
      }
    });
  }
  // @__NO_SIDE_EFFECTS__
  function literal(literal_, message$1) {
    return _standardSchema({
      kind: "schema",
      type: "literal",
      reference: literal,
      expects: /* @__PURE__ */ _stringify(literal_),
      async: false,
      literal: literal_,
      message: message$1,
      "~run"(dataset, config$1) {
        if (/* @__PURE__ */ _isSameValueZero(dataset.value, this.literal)) dataset.typed = true;
        else _addIssue(this, "type", dataset, config$1);
        return dataset;
      }
    });
  }
  // @__NO_SIDE_EFFECTS__
  function looseObject(entries$1, message$1) {
    return _standardSchema({
      kind: "schema",
      type: "loose_object",
      reference: looseObject,
      expects: "Object",
      async: false,
      entries: entries$1,
      message: message$1,
      "~run"(dataset, config$1) {
        const input = dataset.value;
        if (input && typeof input === "object") {
          dataset.typed = true;
          dataset.value = {};
          for (const key in this.entries) {
            const valueSchema = this.entries[key];
            const isKeyPresent = key in input;
            if (isKeyPresent || (valueSchema.type === "exact_optional" || valueSchema.type === "optional" || valueSchema.type === "nullish") && valueSchema.default !== void 0) {
              const value$1 = isKeyPresent ? input[key] : /* @__PURE__ */ getDefault(valueSchema);
              const valueDataset = valueSchema["~run"]({ value: value$1 }, config$1);
              if (valueDataset.issues) {
                const pathItem = {
                  type: "object",
                  origin: "value",
                  input,
                  key,
                  value: value$1
                };
                for (const issue of valueDataset.issues) {
                  if (issue.path) issue.path.unshift(pathItem);
                  else issue.path = [pathItem];
                  dataset.issues?.push(issue);
                }
                if (!dataset.issues) dataset.issues = valueDataset.issues;
                if (config$1.abortEarly) {
                  dataset.typed = false;
                  break;
                }
              }
              if (!valueDataset.typed) dataset.typed = false;
              dataset.value[key] = valueDataset.value;
            } else if (valueSchema.fallback !== void 0) dataset.value[key] = /* @__PURE__ */ getFallback(valueSchema);
            else if (valueSchema.type !== "exact_optional" && valueSchema.type !== "optional" && valueSchema.type !== "nullish") {
              _addIssue(this, "key", dataset, config$1, {
                input: void 0,
                expected: `"${key}"`,
                path: [{
                  type: "object",
                  origin: "key",
                  input,
                  key,
                  value: input[key]
                }]
              });
              if (config$1.abortEarly) break;
            }
          }
          if (!dataset.issues || !config$1.abortEarly) {
            for (const key in input) if (/* @__PURE__ */ _isValidObjectKey(input, key) && !Object.prototype.hasOwnProperty.call(this.entries, key)) dataset.value[key] = input[key];
          }
        } else _addIssue(this, "type", dataset, config$1);
        return dataset;
      }
    });
  }
  // @__NO_SIDE_EFFECTS__
  function number(message$1) {
    return _standardSchema({
      kind: "schema",
      type: "number",
      reference: number,
      expects: "number",
      async: false,
      message: message$1,
      "~run"(dataset, config$1) {
        if (typeof dataset.value === "number" && !isNaN(dataset.value)) dataset.typed = true;
        else _addIssue(this, "type", dataset, config$1);
        return dataset;
      }
    });
  }
  // @__NO_SIDE_EFFECTS__
  function object(entries$1, message$1) {
    return _standardSchema({
      kind: "schema",
      type: "object",
      reference: object,
      expects: "Object",
      async: false,
      entries: entries$1,
      message: message$1,
      "~run"(dataset, config$1) {
        const input = dataset.value;
        if (input && typeof input === "object") {
          dataset.typed = true;
          dataset.value = {};
          for (const key in this.entries) {
            const valueSchema = this.entries[key];
            const isKeyPresent = key in input;
            if (isKeyPresent || (valueSchema.type === "exact_optional" || valueSchema.type === "optional" || valueSchema.type === "nullish") && valueSchema.default !== void 0) {
              const value$1 = isKeyPresent ? input[key] : /* @__PURE__ */ getDefault(valueSchema);
              const valueDataset = valueSchema["~run"]({ value: value$1 }, config$1);
              if (valueDataset.issues) {
                const pathItem = {
                  type: "object",
                  origin: "value",
                  input,
                  key,
                  value: value$1
                };
                for (const issue of valueDataset.issues) {
                  if (issue.path) issue.path.unshift(pathItem);
                  else issue.path = [pathItem];
                  dataset.issues?.push(issue);
                }
                if (!dataset.issues) dataset.issues = valueDataset.issues;
                if (config$1.abortEarly) {
                  dataset.typed = false;
                  break;
                }
              }
              if (!valueDataset.typed) dataset.typed = false;
              dataset.value[key] = valueDataset.value;
            } else if (valueSchema.fallback !== void 0) dataset.value[key] = /* @__PURE__ */ getFallback(valueSchema);
            else if (valueSchema.type !== "exact_optional" && valueSchema.type !== "optional" && valueSchema.type !== "nullish") {
              _addIssue(this, "key", dataset, config$1, {
                input: void 0,
                expected: `"${key}"`,
                path: [{
                  type: "object",
                  origin: "key",
                  input,
                  key,
                  value: input[key]
                }]
              });
              if (config$1.abortEarly) break;
            }
          }
        } else _addIssue(this, "type", dataset, config$1);
        return dataset;
      }
    });
  }
  // @__NO_SIDE_EFFECTS__
  function optional(wrapped, default_) {
    return _standardSchema({
      kind: "schema",
      type: "optional",
      reference: optional,
      expects: `(${wrapped.expects} | undefined)`,
      async: false,
      wrapped,
      default: default_,
      "~run"(dataset, config$1) {
        if (dataset.value === void 0) {
          if (this.default !== void 0) dataset.value = /* @__PURE__ */ getDefault(this, dataset, config$1);
          if (dataset.value === void 0) {
            dataset.typed = true;
            return dataset;
          }
        }
        return this.wrapped["~run"](dataset, config$1);
      }
    });
  }
  // @__NO_SIDE_EFFECTS__
  function picklist(options, message$1) {
    return _standardSchema({
      kind: "schema",
      type: "picklist",
      reference: picklist,
      expects: /* @__PURE__ */ _joinExpects(options.map(_stringify), "|"),
      async: false,
      options,
      message: message$1,
      "~run"(dataset, config$1) {
        if (this.options.includes(dataset.value)) dataset.typed = true;
        else _addIssue(this, "type", dataset, config$1);
        return dataset;
      }
    });
  }
  // @__NO_SIDE_EFFECTS__
  function record(key, value$1, message$1) {
    return _standardSchema({
      kind: "schema",
      type: "record",
      reference: record,
      expects: "Object",
      async: false,
      key,
      value: value$1,
      message: message$1,
      "~run"(dataset, config$1) {
        const input = dataset.value;
        if (input && typeof input === "object") {
          dataset.typed = true;
          dataset.value = {};
          for (const entryKey in input) if (/* @__PURE__ */ _isValidObjectKey(input, entryKey)) {
            const entryValue = input[entryKey];
            const keyDataset = this.key["~run"]({ value: entryKey }, config$1);
            if (keyDataset.issues) {
              const pathItem = {
                type: "object",
                origin: "key",
                input,
                key: entryKey,
                value: entryValue
              };
              for (const issue of keyDataset.issues) {
                issue.path = [pathItem];
                dataset.issues?.push(issue);
              }
              if (!dataset.issues) dataset.issues = keyDataset.issues;
              if (config$1.abortEarly) {
                dataset.typed = false;
                break;
              }
            }
            const valueDataset = this.value["~run"]({ value: entryValue }, config$1);
            if (valueDataset.issues) {
              const pathItem = {
                type: "object",
                origin: "value",
                input,
                key: entryKey,
                value: entryValue
              };
              for (const issue of valueDataset.issues) {
                if (issue.path) issue.path.unshift(pathItem);
                else issue.path = [pathItem];
                dataset.issues?.push(issue);
              }
              if (!dataset.issues) dataset.issues = valueDataset.issues;
              if (config$1.abortEarly) {
                dataset.typed = false;
                break;
              }
            }
            if (!keyDataset.typed || !valueDataset.typed) dataset.typed = false;
            if (keyDataset.typed) dataset.value[keyDataset.value] = valueDataset.value;
          }
        } else _addIssue(this, "type", dataset, config$1);
        return dataset;
      }
    });
  }
  // @__NO_SIDE_EFFECTS__
  function string(message$1) {
    return _standardSchema({
      kind: "schema",
      type: "string",
      reference: string,
      expects: "string",
      async: false,
      message: message$1,
      "~run"(dataset, config$1) {
        if (typeof dataset.value === "string") dataset.typed = true;
        else _addIssue(this, "type", dataset, config$1);
        return dataset;
      }
    });
  }
  // @__NO_SIDE_EFFECTS__
  function variant(key, options, message$1) {
    return _standardSchema({
      kind: "schema",
      type: "variant",
      reference: variant,
      expects: "Object",
      async: false,
      key,
      options,
      message: message$1,
      "~run"(dataset, config$1) {
        const input = dataset.value;
        if (input && typeof input === "object") {
          let outputDataset;
          let maxDiscriminatorPriority = 0;
          let invalidDiscriminatorKey = this.key;
          let expectedDiscriminators = [];
          const parseOptions = (variant$1, allKeys) => {
            for (const schema of variant$1.options) {
              if (schema.type === "variant") parseOptions(schema, new Set(allKeys).add(schema.key));
              else {
                let keysAreValid = true;
                let currentPriority = 0;
                for (const currentKey of allKeys) {
                  const discriminatorSchema = schema.entries[currentKey];
                  if (currentKey in input ? discriminatorSchema["~run"]({
                    typed: false,
                    value: input[currentKey]
                  }, ABORT_EARLY_CONFIG).issues : discriminatorSchema.type !== "exact_optional" && discriminatorSchema.type !== "optional" && discriminatorSchema.type !== "nullish") {
                    keysAreValid = false;
                    if (invalidDiscriminatorKey !== currentKey && (maxDiscriminatorPriority < currentPriority || maxDiscriminatorPriority === currentPriority && currentKey in input && !(invalidDiscriminatorKey in input))) {
                      maxDiscriminatorPriority = currentPriority;
                      invalidDiscriminatorKey = currentKey;
                      expectedDiscriminators = [];
                    }
                    if (invalidDiscriminatorKey === currentKey) expectedDiscriminators.push(schema.entries[currentKey].expects);
                    break;
                  }
                  currentPriority++;
                }
                if (keysAreValid) {
                  const optionDataset = schema["~run"]({ value: input }, config$1);
                  if (!outputDataset || !outputDataset.typed && optionDataset.typed) outputDataset = optionDataset;
                }
              }
              if (outputDataset && !outputDataset.issues) break;
            }
          };
          parseOptions(this, /* @__PURE__ */ new Set([this.key]));
          if (outputDataset) return outputDataset;
          _addIssue(this, "type", dataset, config$1, {
            input: input[invalidDiscriminatorKey],
            expected: /* @__PURE__ */ _joinExpects(expectedDiscriminators, "|"),
            path: [{
              type: "object",
              origin: "value",
              input,
              key: invalidDiscriminatorKey,
              value: input[invalidDiscriminatorKey]
            }]
          });
        } else _addIssue(this, "type", dataset, config$1);
        return dataset;
      }
    });
  }
  function parse(schema, input, config$1) {
    const dataset = schema["~run"]({ value: input }, /* @__PURE__ */ getGlobalConfig(config$1));
    if (dataset.issues) throw new ValiError(dataset.issues);
    return dataset.value;
  }
  // @__NO_SIDE_EFFECTS__
  function pipe(...pipe$1) {
    return _standardSchema({
      ...pipe$1[0],
      pipe: pipe$1,
      "~run"(dataset, config$1) {
        for (const item of pipe$1) if (item.kind !== "metadata") {
          if (dataset.issues && (item.kind === "schema" || item.kind === "transformation")) {
            dataset.typed = false;
            break;
          }
          if (!dataset.issues || !config$1.abortEarly && !config$1.abortPipeEarly) dataset = item["~run"](dataset, config$1);
        }
        return dataset;
      }
    });
  }

  // card/contract/dismissal.ts
  var STATE_FILE = "state.json";
  var Dismissal = object({ dismissed: fallback(number(), 0) });
  var isDismissed = (state, loadedAt) => loadedAt <= parse(fallback(Dismissal, { dismissed: 0 }), state).dismissed;

  // card/contract/patch-report.ts
  var DATA_FOLDER = "feishu-patch";
  var PATCH_REPORT_FILE = "alive.json";
  var DELIVERIES = ["card", "fallback", "failed"];
  var number2 = pipe(number(), finite());
  var part = (entries) => fallback(optional(object(entries)), void 0);
  var Refusal = object({
    code: number2,
    /** The scopes that Feishu said are missing, and its link to grant them. */
    scopes: optional(array(string())),
    link: optional(string())
  });
  var CardAttempt = object({ account: string(), at: number2, refusal: optional(Refusal) });
  var LastAttempts = fallback(optional(array(CardAttempt)), void 0);
  var PatchReport = object({
    version: number2,
    revision: number2,
    pid: number2,
    /** When the gateway loaded the patched bundle. */
    loadedAt: number2,
    /** The last turn that the patch handled, with its number of Feishu calls. */
    lastTurn: part({ at: number2, calls: number2, delivery: picklist(DELIVERIES) }),
    lastAttempts: LastAttempts,
    /** Revisions before 3 record only this, the last refusal of any account, in place of `lastAttempts`. */
    lastError: part({ at: number2, account: string(), ...Refusal.entries }),
    /** Why a turn was last left to the plugin. Cleared by a later turn of that account that gets a card. */
    lastSkip: part({ at: number2, reason: picklist(GATE_REASONS), account: string() }),
    /** The `SIGNALS` that turns have expected of OpenClaw since the load, and that never came. */
    missing: fallback(optional(array(string())), void 0),
    /** Each account's last click on a sample's button since the load. Absent from a payload that does not know the button. */
    sampleClicks: fallback(optional(array(object({ account: string(), at: number2 }))), void 0)
  });

  // card/contract/revision.ts
  var REVISION = 3;

  // ../node_modules/@exodus/bytes/fallback/encoding.api.js
  function isAnyArrayBuffer(x) {
    if (x instanceof ArrayBuffer) return true;
    if (globalThis.SharedArrayBuffer && x instanceof SharedArrayBuffer) return true;
    if (!x || typeof x.byteLength !== "number") return false;
    const s = Object.prototype.toString.call(x);
    return s === "[object ArrayBuffer]" || s === "[object SharedArrayBuffer]";
  }
  function fromSource(x) {
    if (x instanceof Uint8Array) return x;
    if (ArrayBuffer.isView(x)) return new Uint8Array(x.buffer, x.byteOffset, x.byteLength);
    if (isAnyArrayBuffer(x)) {
      if ("detached" in x) return x.detached === true ? new Uint8Array() : new Uint8Array(x);
      try {
        return new Uint8Array(x);
      } catch {
        return new Uint8Array();
      }
    }
    throw new TypeError("Argument must be a SharedArrayBuffer, ArrayBuffer or ArrayBufferView");
  }
  function getBOMEncoding(input) {
    const u8 = fromSource(input);
    if (u8.length >= 3 && u8[0] === 239 && u8[1] === 187 && u8[2] === 191) return "utf-8";
    if (u8.length < 2) return null;
    if (u8[0] === 255 && u8[1] === 254) return "utf-16le";
    if (u8[0] === 254 && u8[1] === 255) return "utf-16be";
    return null;
  }

  // ../node_modules/@exodus/bytes/encoding-browser.browser.js
  var { TextDecoder, TextEncoder: TextEncoder2, TextDecoderStream, TextEncoderStream } = globalThis;
  function normalizeEncoding(label) {
    if (label === "utf-8" || label === "utf8" || label === "UTF-8" || label === "UTF8") return "utf-8";
    if (label === "windows-1252" || label === "ascii" || label === "latin1") return "windows-1252";
    if (/[^\w\t\n\f\r .:-]/i.test(label)) return null;
    const l = `${label}`.trim().toLowerCase();
    try {
      return new TextDecoder(l).encoding;
    } catch {
    }
    if (l === "x-user-defined") return l;
    if (l === "replacement" || l === "csiso2022kr" || l === "hz-gb-2312" || l === "iso-2022-cn" || l === "iso-2022-cn-ext" || l === "iso-2022-kr") {
      return "replacement";
    }
    return null;
  }
  function legacyHookDecode(input, fallbackEncoding = "utf-8") {
    const enc = getBOMEncoding(input) ?? normalizeEncoding(fallbackEncoding);
    if (enc === "replacement") return input.byteLength > 0 ? "�" : "";
    return new TextDecoder(enc).decode(input);
  }

  // card/contract/decode.ts
  var decodeText = (bytes) => legacyHookDecode(bytes, "utf-8");

  // card/contract/settings.ts
  var SETTINGS_FILE = "settings.json";
  var MAX_SETTINGS_BYTES = 2 * 2 ** 20;
  var SETTING_CHOICES = {
    language: ["zh", "en"],
    toolDetail: ["direct-only", "always", "never"],
    panel: ["groups", "timeline", "off"],
    footer: ["plugin", "usage", "off"],
    stopButton: ["off", "on"],
    pace: ["live", "economy"]
  };
  var amount = pipe(number(), safeInteger(), minValue(0));
  var CardSettings = object({
    language: picklist(SETTING_CHOICES.language),
    toolDetail: picklist(SETTING_CHOICES.toolDetail),
    panel: picklist(SETTING_CHOICES.panel),
    footer: picklist(SETTING_CHOICES.footer),
    /** Seconds; 0 for never. */
    notifyAfter: amount,
    stopButton: picklist(SETTING_CHOICES.stopButton),
    pace: picklist(SETTING_CHOICES.pace),
    /** Calls; 0 for none. */
    monthlyBudget: amount
  });
  var DEFAULT_SETTINGS = {
    language: "zh",
    toolDetail: "direct-only",
    panel: "groups",
    footer: "plugin",
    notifyAfter: 60,
    stopButton: "off",
    pace: "live",
    monthlyBudget: 0
  };
  var SETTING_KEYS = Object.keys(DEFAULT_SETTINGS);
  var CAUTIOUS = { ...DEFAULT_SETTINGS, toolDetail: "never" };
  function parseSettings(stored) {
    if (Array.isArray(stored) || !is(looseObject({}), stored)) return CAUTIOUS;
    const valueOf2 = (key) => {
      if (!(key in stored)) return DEFAULT_SETTINGS[key];
      return is(CardSettings.entries[key], stored[key]) ? stored[key] : CAUTIOUS[key];
    };
    return Object.fromEntries(SETTING_KEYS.map((key) => [key, valueOf2(key)]));
  }
  var settingsJson = (bytes) => parseJson(decodeText(bytes).replaceAll("\0", ""));

  // card/contract/usage.ts
  var USAGE_FILE = "usage.json";
  var APP_USAGE_FILE = "app-usage.json";
  var USAGE_VERSION = 1;
  var USAGE_DAYS_KEPT = 93;
  var count = fallback(pipe(number(), safeInteger(), minValue(0)), 0);
  var MISS_REASONS = [
    ...["scope", "denied", "quota", "audit", "token", "no-answer", "rejected"],
    /** Why a reply that waited on disk for a later try was given up. */
    ...["expired", "unsaved", "unreadable", "discarded"],
    ...GATE_REASONS,
    "unknown"
  ];
  var Miss = object({
    result: picklist(["fallback", "failed", "skipped"]),
    reason: fallback(picklist(MISS_REASONS), "unknown"),
    /** Feishu's, if it refused. */
    code: optional(number()),
    count
  });
  var DayCounts = object({
    turns: count,
    /** Calls that Feishu's monthly quota counts. */
    calls: count,
    /** Turns whose answer went as normal messages. */
    fallbacks: count,
    /** Turns whose answer could not be delivered whole. */
    failures: count,
    /** Revisions before 3 record none, so these can add up to less than the counts above. */
    misses: fallback(array(Miss), () => [])
  });
  function sumCounts(all) {
    const sum = (key) => all.reduce((total, counts) => total + (counts?.[key] ?? 0), 0);
    const misses = /* @__PURE__ */ new Map();
    for (const miss of all.flatMap((counts) => counts?.misses ?? [])) {
      const key = [miss.result, miss.reason, miss.code].join();
      misses.set(key, { ...miss, count: miss.count + (misses.get(key)?.count ?? 0) });
    }
    return {
      turns: sum("turns"),
      calls: sum("calls"),
      fallbacks: sum("fallbacks"),
      failures: sum("failures"),
      misses: [...misses.values()]
    };
  }
  var Days = fallback(record(string(), DayCounts), () => ({}));
  var sumDays = (a, b) => Object.fromEntries(Object.keys({ ...a, ...b }).map((day) => [day, sumCounts([a[day], b[day]])]));
  var pad = (part2) => String(part2).padStart(2, "0");
  function dayOf(at) {
    const date = new Date(at);
    return `${date.getFullYear()}-${pad(date.getMonth() + 1)}-${pad(date.getDate())}`;
  }
  function callsThisMonth(days, now2) {
    const month = dayOf(now2).slice(0, -2);
    return Object.entries(days).reduce((sum, [day, { calls }]) => sum + (day.startsWith(month) ? calls : 0), 0);
  }
  function isAheadOfBudget(days, budget, now2) {
    const date = new Date(now2);
    const daysInMonth = new Date(date.getFullYear(), date.getMonth() + 1, 0).getDate();
    return budget > 0 && callsThisMonth(days, now2) > budget * date.getDate() / daysInMonth;
  }
  function withCounts(days, counts, now2) {
    const today = dayOf(now2);
    const earlier = Object.entries(days).filter(([day]) => day !== today);
    const kept = earlier.sort(([a], [b]) => a.localeCompare(b)).slice(1 - USAGE_DAYS_KEPT);
    return { ...Object.fromEntries(kept), [today]: sumCounts([days[today], counts]) };
  }

  // card/contract/open-cards.ts
  var OPEN_CARDS_FILE = "open-cards.json";
  var OPEN_CARDS_VERSION = 1;
  var MAX_OPEN_CARDS = 1e3;
  var CardJob = object({ agentId: string(), sessionKey: string(), messageId: optional(string()) });
  var OpenCard = object({
    id: string(),
    account: string(),
    /** No write to the card has had a higher one. */
    sequence: pipe(number(), safeInteger()),
    hasButton: boolean(),
    /** None for a background task, which OpenClaw does not resume. */
    job: optional(CardJob),
    /** The process that writes the card, and when it started. None once that has given up on it. */
    writer: optional(object({ pid: number(), startedAt: number() }))
  });

  // card/host/store-folder.ts
  var PRIVATE_MODE = 384;
  var DataFolder = class {
    /** `stateDir` throws while the plugin has no runtime. */
    constructor(stateDir) {
      this.stateDir = stateDir;
    }
    stateDir;
    fs = process.getBuiltinModule("node:fs");
    path = process.getBuiltinModule("node:path");
    /** Kept, since a reload takes the runtime from a payload whose turns are still finishing. */
    root;
    hasPatchReport = false;
    wasRemoved = false;
    /** The app deletes the patch report when the patch is removed, which can be long before the gateway restarts. */
    get isRemoved() {
      this.wasRemoved ||= this.hasPatchReport && this.attempt(PATCH_REPORT_FILE, (file) => !this.fs.statSync(file, LENIENT)) === true;
      return this.wasRemoved;
    }
    create() {
      if (!this.isRemoved) this.attempt("", (folder) => this.fs.mkdirSync(folder, { recursive: true }));
    }
    /** A file's JSON: `{}` where there is no file, and undefined where it cannot be read. */
    read(name) {
      return this.attempt(name, (file) => {
        const stat = this.fs.statSync(file, LENIENT);
        if (!stat) return {};
        const isReadable = stat.isFile() && stat.size <= MAX_SETTINGS_BYTES;
        return isReadable ? settingsJson(this.fs.readFileSync(file)) : void 0;
      });
    }
    write(name, json, options) {
      this.writeText(name, `${JSON.stringify(json)}
`, options);
    }
    /** False if the file is as it was. */
    writeText(name, text2, options = {}) {
      if (this.isRemoved) return false;
      const isWritten = this.replace(name, text2, options) ?? this.overwrite(name, Buffer.from(text2)) ?? false;
      this.hasPatchReport ||= isWritten && name === PATCH_REPORT_FILE;
      return isWritten;
    }
    /**
     * Reads and writes in one step, since a reload leaves two payloads in the process for a while.
     * A file of a later version is left alone, and one that cannot be read is set aside.
     */
    update(name, version, change2, options) {
      const stored = this.read(name);
      if (this.isRemoved || (numeric(fields(stored).version) ?? 0) > version) return;
      if (stored === void 0)
        this.attempt(name, (file) => this.fs.renameSync(file, `${file}.broken-${Date.now()}`));
      this.write(name, { version, ...change2(stored) }, options);
    }
    /** Gives `use` the file's path. Undefined if that throws. */
    attempt(name, use) {
      try {
        this.root ??= this.path.join(this.stateDir(), DATA_FOLDER);
        return use(this.path.join(this.root, name));
      } catch {
        return void 0;
      }
    }
    replace(name, text2, options) {
      const { mode, temporaryName = `${name}.${process.pid}.tmp` } = options;
      return this.attempt("", (folder) => {
        const temporary = this.path.join(folder, temporaryName);
        try {
          this.fs.writeFileSync(temporary, text2, { mode });
          this.fs.renameSync(temporary, this.path.join(folder, name));
          return true;
        } finally {
          this.fs.rmSync(temporary, { force: true });
        }
      });
    }
    /** A full disk has no room for a second copy, but takes JSON that fits where the old one is. */
    overwrite(name, bytes) {
      return this.attempt(name, (file) => {
        const padded = Buffer.alloc(this.fs.statSync(file).size, " ");
        if (bytes.length > padded.length) return false;
        bytes.copy(padded);
        this.fs.writeFileSync(file, padded, { flag: "r+" });
        return true;
      });
    }
  };
  var LENIENT = { throwIfNoEntry: false };

  // card/host/store-writer.ts
  var THIS_PROCESS = { pid: process.pid, startedAt: Math.round(performance.timeOrigin) };
  function isRunning(pid) {
    try {
      return process.kill(pid, 0);
    } catch {
      return false;
    }
  }
  function hasEnded({ pid, startedAt }, { isServing }) {
    if (pid === THIS_PROCESS.pid) return startedAt !== THIS_PROCESS.startedAt;
    return isServing || !isRunning(pid);
  }

  // card/host/store-cards.ts
  function cardsIn(stored) {
    const { cards } = fields(stored);
    return Array.isArray(cards) ? cards.filter((card) => is(OpenCard, card)) : [];
  }
  var OpenCards = class {
    constructor(folder) {
      this.folder = folder;
    }
    folder;
    /** The list keeps its order, which is that in which the cards opened. */
    ledger(account, job) {
      const change2 = (cards, id, changes) => cards.map((card) => card.id === id ? { ...card, ...changes } : card);
      return {
        keep: (card) => {
          const kept = { ...card, account, job, writer: THIS_PROCESS };
          this.update(
            (cards) => cards.some(({ id }) => id === card.id) ? change2(cards, card.id, kept) : [...cards, kept]
          );
        },
        forget: (id) => this.update((cards) => cards.filter((card) => card.id !== id)),
        leave: (id) => this.update((cards) => change2(cards, id, { writer: void 0, job: void 0 }))
      };
    }
    /** True for every card once the list has been removed. */
    mayBeOpen(id) {
      return this.folder.isRemoved || cardsIn(this.folder.read(OPEN_CARDS_FILE)).some((card) => card.id === id);
    }
    /** The cards that nobody writes any more. */
    strays({ isServing }) {
      const cards = cardsIn(this.folder.read(OPEN_CARDS_FILE));
      return cards.filter(({ writer }) => !writer || hasEnded(writer, { isServing }));
    }
    update(change2) {
      const changeFile = (stored) => ({ cards: change2(cardsIn(stored)).slice(-MAX_OPEN_CARDS) });
      this.folder.update(OPEN_CARDS_FILE, OPEN_CARDS_VERSION, changeFile, { mode: PRIVATE_MODE });
    }
  };

  // card/contract/owed.ts
  var OWED_FOLDER = "owed";
  var OWED_VERSION = 1;
  var OWED_LIMITS = { ageMs: 24 * 36e5, files: 2e3, bytes: 64 * 2 ** 20 };
  var NAME = /^(\d+)-([0-9a-f]+)-(\d+)\.(\d+)-(\d+)-([0-9a-f]+)\.(json|unsaved|tmp)$/;
  var formatOwedName = ({ since, job, index, writer, extension }) => `${since}-${job}-${index}.${writer.pid}-${writer.startedAt}-${writer.load}.${extension}`;
  function parseOwedName(name) {
    const [, since, job, index, pid, startedAt, load, extension] = NAME.exec(name) ?? [];
    if (!job || !load) return void 0;
    return {
      since: Number(since),
      job,
      index: Number(index),
      writer: { pid: Number(pid), startedAt: Number(startedAt), load },
      extension
    };
  }
  var optionalText = optional(string());
  var optionalFlag = optional(boolean());
  var OwedAddress = object({
    accountId: string(),
    agentId: string(),
    sessionKey: optionalText,
    chatId: string(),
    sendTarget: optionalText,
    replyToMessageId: optionalText,
    skipReplyToInMessages: optionalFlag,
    replyInThread: optionalFlag,
    threadReply: optionalFlag,
    rootId: optionalText,
    asker: optionalText
  });
  var View = object({
    content: string(),
    status: string(),
    summary: string(),
    streaming: boolean()
  });
  var Overflow = object({ whole: string(), rest: string() });
  var uuid = string();
  var OwedMessage = variant("kind", [
    object({ kind: literal("page"), uuid, view: View }),
    object({ kind: literal("text"), uuid, text: string(), isFirst: boolean() }),
    object({ kind: literal("file"), uuid, ...Overflow.entries }),
    object({
      kind: literal("note"),
      uuid,
      type: picklist(["text", "interactive"]),
      content: object({})
    }),
    /** Media, or whatever else the plugin sends in its own way. It names its files, and holds no copy of them. */
    object({
      kind: literal("attachment"),
      uuid,
      payload: object({}),
      replyKind: picklist(["tool", "block", "final"])
    })
  ]);
  var OwedItem = variant("kind", [
    /** A reply that its card has not taken yet. `text` is all of it, and `newest` what OpenClaw delivered last. */
    object({
      kind: literal("reply"),
      card: View,
      pages: array(View),
      overflow: optional(Overflow),
      text: string(),
      newest: string(),
      /** Where the job's end may call for a finish notice. */
      notice: optional(object({ startedAt: number(), hasFailed: boolean() }))
    }),
    /** The card keeps its text, and takes the rest of this view. */
    object({ kind: literal("close"), view: View }),
    /** The card is recalled, or else closed on this view. */
    object({ kind: literal("recall"), view: View }),
    OwedMessage
  ]);
  var OwedCard = object({
    id: string(),
    /** No write to the card has had a higher one. */
    sequence: pipe(number(), safeInteger()),
    hasButton: boolean(),
    uuid,
    messageId: optionalText
  });
  var OwedFile = object({
    version: literal(OWED_VERSION),
    to: OwedAddress,
    card: optional(OwedCard),
    items: array(OwedItem)
  });

  // card/host/store-owed-slot.ts
  var fs = () => process.getBuiltinModule("node:fs");
  var idOf = ({ job, index }) => `${job}-${index}`;
  var pathOf = (name) => `${OWED_FOLDER}/${formatOwedName(name)}`;
  function owedNamesIn(folder) {
    const names = folder.attempt(OWED_FOLDER, (path) => fs().readdirSync(path)) ?? [];
    return names.flatMap((name) => parseOwedName(name) ?? []);
  }
  var Slot = class {
    /** `state.onDisk` is the file that the slot has. `onEnd` is called once. */
    constructor(folder, name, state, onEnd) {
      this.folder = folder;
      this.name = name;
      this.state = state;
      this.onEnd = onEnd;
      this.id = idOf(name);
    }
    folder;
    name;
    state;
    onEnd;
    id;
    savedText;
    isReleased = false;
    hasEnded = false;
    get isTransferred() {
      if (this.isReleased || this.state.onDisk !== "json") return this.isReleased;
      return this.folder.attempt(this.path("json"), (file) => fs().existsSync(file)) === false;
    }
    save({ card, items }) {
      const { to, onDisk } = this.state;
      if (!to || this.isTransferred || this.folder.isRemoved) return;
      if (items.length === 0) return this.removeFile();
      const text2 = JSON.stringify({ version: OWED_VERSION, to, card, items });
      this.state.card = card;
      if (text2 === this.savedText) return;
      if (onDisk === "json" ? this.write(text2) : this.create(text2)) this.savedText = text2;
    }
    release() {
      if (this.state.onDisk !== "json") return;
      this.isReleased = true;
      this.end();
    }
    delete() {
      if (!this.isTransferred) this.removeFile();
      this.end();
    }
    end() {
      if (!this.hasEnded) this.onEnd(this.isTransferred ? this.state : void 0);
      [this.hasEnded, this.savedText] = [true, void 0];
    }
    path(extension) {
      return pathOf({ ...this.name, extension });
    }
    write(text2) {
      return this.folder.writeText(this.path("json"), text2, {
        mode: PRIVATE_MODE,
        temporaryName: this.path("tmp")
      });
    }
    /** Where the text cannot be saved, an empty file says so. That takes no room. */
    create(text2) {
      const { folder } = this;
      folder.attempt(OWED_FOLDER, (path) => fs().existsSync(path) || fs().mkdirSync(path, { mode: 448 }));
      const isSaved = this.hasRoomFor(text2) && this.write(text2);
      if (isSaved) this.removeFile();
      else folder.attempt(this.path("unsaved"), (file) => fs().writeFileSync(file, "", { mode: PRIVATE_MODE }));
      this.state.onDisk = isSaved ? "json" : "unsaved";
      return isSaved;
    }
    hasRoomFor(text2) {
      const names = owedNamesIn(this.folder).filter(({ extension }) => extension === "json");
      const sizeOf = (name) => this.folder.attempt(pathOf(name), (file) => fs().statSync(file).size) ?? 0;
      const bytes = names.reduce((sum, name) => sum + sizeOf(name), Buffer.byteLength(text2));
      return names.length < OWED_LIMITS.files && bytes <= OWED_LIMITS.bytes;
    }
    removeFile() {
      const { onDisk } = this.state;
      if (onDisk) this.folder.attempt(this.path(onDisk), (file) => fs().rmSync(file, { force: true }));
      this.state.onDisk = this.savedText = void 0;
    }
  };

  // card/host/store-owed.ts
  var fs2 = () => process.getBuiltinModule("node:fs");
  var randomHex = () => process.getBuiltinModule("node:crypto").randomBytes(8).toString("hex");
  var OwedFiles = class {
    constructor(folder, isInCharge) {
      this.folder = folder;
      this.isInCharge = isInCharge;
    }
    folder;
    isInCharge;
    /** A try at a delivery has ended before the delivery did. */
    onUnfinished;
    writer = { ...THIS_PROCESS, load: randomHex() };
    /** The ids of the files that this load is delivering now. */
    active = /* @__PURE__ */ new Set();
    /** By id: the deliveries that this load has stopped trying, and has not taken up again. */
    unfinished = /* @__PURE__ */ new Map();
    /** Makes the slots for one job's deliveries. A slot has no file until it is saved. */
    slotsFor(to) {
      const job = randomHex();
      let index = 0;
      return () => this.slot({ since: Date.now(), job, index: index++ }, to);
    }
    /** Takes over all that nobody is delivering, and all that an earlier load in this process is. Oldest first. */
    claim({ isServing }) {
      const jobs = /* @__PURE__ */ new Map();
      for (const name of owedNamesIn(this.folder).sort((a, b) => a.since - b.since || a.index - b.index)) {
        if (this.isFree(name, isServing) && this.take(name))
          jobs.set(name.job, [...jobs.get(name.job) ?? [], name]);
      }
      return [...jobs].map(([job, names]) => {
        const since = Math.min(...names.map((name) => name.since));
        let index = Math.max(...names.map((name) => name.index)) + OWED_LIMITS.files;
        return {
          since,
          deliveries: names.sort((a, b) => a.index - b.index).map((name) => this.open(name)),
          newSlot: (to) => this.slot({ since, job, index: index++ }, to)
        };
      });
    }
    /** The cards whose delivery is gone: deleted, or finished by a later load. To be asked right after `claim`. */
    takeAbandonedCards() {
      const left = new Set(owedNamesIn(this.folder).map(idOf));
      const gone = [...this.unfinished].filter(([id]) => !left.has(id));
      this.unfinished.clear();
      return gone.flatMap(([, { to, card }]) => to && card ? [{ ...card, account: to.accountId }] : []);
    }
    isFree(name, isServing) {
      if (name.writer.load === this.writer.load) return !this.active.has(idOf(name));
      if (hasEnded(name.writer, { isServing })) return true;
      return name.writer.pid === THIS_PROCESS.pid && name.extension === "json" && this.isInCharge();
    }
    /** False if another process was first. */
    take(name) {
      const taken = formatOwedName({ ...name, writer: this.writer });
      const take = (folder) => {
        const file = `${folder}/${formatOwedName(name)}`;
        if (name.extension === "tmp") fs2().rmSync(file);
        else fs2().renameSync(file, `${folder}/${taken}`);
        return name.extension !== "tmp";
      };
      return this.folder.attempt(OWED_FOLDER, take) === true;
    }
    open(found) {
      const name = { ...found, writer: this.writer };
      const file = name.extension === "unsaved" ? "unsaved" : this.read(name);
      const { to, card } = typeof file === "string" ? {} : file;
      return { file, slot: this.slot(name, to, name.extension, card) };
    }
    read(name) {
      const json = this.folder.attempt(
        pathOf(name),
        (file) => fs2().statSync(file).size <= OWED_LIMITS.bytes ? parseJson(fs2().readFileSync(file, "utf8")) : void 0
      );
      if ((numeric(fields(json).version) ?? 0) > OWED_VERSION) return "later-version";
      return is(OwedFile, json) ? json : "unreadable";
    }
    /** `onDisk` is the file that the slot has already, and `card` the card that it names. */
    slot(place, to, onDisk, card) {
      const id = idOf(place);
      this.active.add(id);
      this.unfinished.delete(id);
      const onEnd = (left) => {
        this.active.delete(id);
        if (!left) return;
        this.unfinished.set(id, left);
        this.onUnfinished?.();
      };
      return new Slot(this.folder, { ...place, writer: this.writer }, { to, onDisk, card }, onEnd);
    }
  };

  // card/host/store.ts
  var daysIn = (stored) => parse(Days, fields(stored).days);
  var NOT_A_MISS = ["dismissed", "muted"];
  var withAttempt = (attempts, attempt2) => [
    ...attempts.filter(({ account }) => account !== attempt2.account),
    attempt2
  ];
  var Store = class {
    openCards;
    owed;
    folder;
    patchReport = {
      version: 1,
      revision: REVISION,
      pid: process.pid,
      loadedAt: Date.now(),
      lastAttempts: [],
      sampleClicks: []
    };
    /** `stateDir` throws while the plugin has no runtime. */
    constructor(stateDir) {
      this.folder = new DataFolder(stateDir);
      this.openCards = new OpenCards(this.folder);
      this.owed = new OwedFiles(this.folder, () => this.isInCharge());
    }
    /** As they hold for a turn that starts now: the budget may set the pace. */
    settings() {
      const settings = parseSettings(this.folder.read(SETTINGS_FILE));
      const { monthlyBudget } = settings;
      if (monthlyBudget === 0) return settings;
      const days = sumDays(daysIn(this.folder.read(USAGE_FILE)), daysIn(this.folder.read(APP_USAGE_FILE)));
      return isAheadOfBudget(days, monthlyBudget, Date.now()) ? { ...settings, pace: "economy" } : settings;
    }
    /** Whether new turns are to be left to the plugin. */
    isDismissed() {
      return this.folder.isRemoved || isDismissed(this.folder.read(STATE_FILE), this.patchReport.loadedAt);
    }
    recordLoad() {
      this.folder.create();
      const earlier = parse(LastAttempts, fields(this.folder.read(PATCH_REPORT_FILE)).lastAttempts) ?? [];
      this.patchReport.lastAttempts = (this.patchReport.lastAttempts ?? []).reduce(withAttempt, earlier);
      this.folder.write(PATCH_REPORT_FILE, this.patchReport);
    }
    recordSkip(account, reason) {
      this.patchReport.lastSkip = { at: Date.now(), reason, account };
      this.folder.write(PATCH_REPORT_FILE, this.patchReport);
      if (!NOT_A_MISS.includes(reason)) this.recordUsage({ misses: [{ result: "skipped", reason, count: 1 }] });
    }
    recordTurn({ account, startedAt, calls, delivery, refusal, counts }) {
      const { patchReport } = this;
      const at = Date.now();
      this.recordUsage(counts);
      if (!delivery) return;
      patchReport.lastTurn = { at, calls, delivery };
      if (refusal || delivery === "card") {
        const refused = refusal && { code: refusal.code, scopes: refusal.scopes, link: refusal.link };
        patchReport.lastAttempts = withAttempt(patchReport.lastAttempts ?? [], {
          account,
          at,
          refusal: refused
        });
      }
      if (patchReport.lastSkip?.account === account) patchReport.lastSkip = void 0;
      this.writePatchReport(startedAt);
    }
    recordSampleClick(account) {
      const at = Date.now();
      const others = this.patchReport.sampleClicks?.filter((click) => click.account !== account) ?? [];
      this.patchReport.sampleClicks = [...others, { account, at }];
      this.writePatchReport(at);
    }
    recordMissing(signals) {
      if (String(signals) === String(this.patchReport.missing ?? [])) return;
      this.patchReport.missing = signals.length > 0 ? signals : void 0;
      this.writePatchReport();
    }
    recordUsage(counts) {
      this.folder.update(USAGE_FILE, USAGE_VERSION, (stored) => ({
        days: withCounts(daysIn(stored), counts, Date.now())
      }));
    }
    /** A turn that finishes after a reload must not take the patch report from the payload that is in charge now. */
    writePatchReport(turnStartedAt = 0) {
      if (this.isInCharge(turnStartedAt)) this.folder.write(PATCH_REPORT_FILE, this.patchReport);
    }
    /** Whether no other payload has been loaded since this one was, or since it last got a turn. */
    isInCharge(turnStartedAt = 0) {
      const loadedAt = numeric(fields(this.folder.read(PATCH_REPORT_FILE)).loadedAt) ?? 0;
      return loadedAt <= Math.max(turnStartedAt, this.patchReport.loadedAt);
    }
  };

  // card/contract/card-parts.ts
  var ELEMENT_IDS = {
    content: "content",
    status: "progress",
    panel: "detailspanel_body",
    /** Holds every button. Other releases close a card that a crash left, and delete the element by this name. */
    controls: "stopbutton",
    note: "note"
  };
  var OUTCOME_ICONS = {
    done: "✅",
    failed: "⚠️",
    stopped: "⏹",
    /** The card closes while the run may still be going. */
    working: "⏳",
    /** The agent has handed over to its background tasks. */
    yielded: "↪",
    /** The gateway ended in mid-turn. */
    interrupted: "⚠️",
    /** The same, and OpenClaw takes the job up again. */
    resumed: "↪"
  };

  // card/feishu/refusals.ts
  var NO_RESPONSE = { ok: false, trouble: "transient", code: 0 };
  var CODES = [
    ["quota", [QUOTA_SPENT]],
    ["token", [99991663, 99991664, 99991665]],
    ["denied", [99991401, 99991661, 99991662, 99991671, SCOPE_MISSING]],
    ["denied", [230002, 230013, 230035, 230053, 232009]],
    ["expired", [200850, 200510, 300309]],
    ["gone", [200740, 200750, 300311]],
    ["no-target", [99992354, 230011, 230019, 230110, 231003]],
    ["no-threads", [230071]],
    ["deleted", [300314, 300121]],
    // Rate limits; internal errors; a click in progress; a sequence or uuid used up by an earlier try.
    ["transient", [99991400, 230020, 11232, 11233, 11247]],
    ["transient", [1663, 2200, 3e5, 300120, 300308, 230049, 200810, 200770, 300317]]
  ];
  var INNER = [
    ["audit", /\b(?:230022|230028)\b/],
    ["unready", /card_?id is invalid/i],
    ["spent", /\b200780\b/],
    ["markup", /\b(?:100290|200570)\b|^230001 (?!.*receive_id)|invalid (?:href|url)|scheme/i],
    ["duplicate", /\b300301\b|duplicate/i],
    ["deleted", new RegExp(`not find.*${ELEMENT_IDS.controls}`)],
    ["transient", /card action is lock/i]
  ];
  var isBusy = (status) => status === 408 || status === 429 || status >= 500;
  function diagnose(code2, message = "", status = 200) {
    if (code2 === void 0) return status >= 400 && status < 500 && !isBusy(status) ? "rejected" : "transient";
    return CODES.find(([, codes]) => codes.includes(code2))?.[0] ?? INNER.find(([, pattern]) => pattern.test(`${code2} ${message}`))?.[0] ?? (isBusy(status) ? "transient" : "rejected");
  }
  function missingScopes({ error, msg }) {
    const each = (list2, key) => Array.isArray(list2) ? list2.flatMap((item) => filled(fields(item)[key]) ?? []) : [];
    const { permission_violations: violations, helps } = fields(error);
    const said = [...each(violations, "subject"), ...each(helps, "url"), filled(msg)].join(" ").slice(0, 4e3);
    const links = /https:\/\/[\w.:/?&=%,-]*\w/g;
    const scopes = said.replace(links, "").match(/\b[a-z_]+(?::[a-z_.]*[a-z])+/g) ?? [];
    return { scopes: [...new Set(scopes)], link: said.match(links)?.[0] };
  }
  function failureOf(body, status, headers = {}) {
    const code2 = numeric(body.code);
    return {
      ok: false,
      trouble: diagnose(code2, filled(body.msg), status),
      code: code2 ?? status ?? 0,
      waitMs: 1e3 * (Number(headers["x-ogw-ratelimit-reset"] ?? headers["retry-after"]) || 0),
      ...code2 === SCOPE_MISSING && missingScopes(body)
    };
  }
  var stopsEverything = ({ trouble }) => ["transient", "token", "denied", "quota"].includes(trouble);
  var MAX_ASKED_MS = 6e4;
  var backoffMs = (tries, { waitMs = 0 }, mostMs = MAX_ASKED_MS) => Math.max(Math.min(waitMs, MAX_ASKED_MS), Math.min(mostMs, 250 * 2 ** tries) * (1 - Math.random() / 4));
  var sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

  // card/feishu/api.ts
  var ignore = () => void 0;
  var SILENT = { error: ignore, warn: ignore, info: ignore, debug: ignore, trace: ignore };
  var Api = class {
    constructor(connection, journal) {
      this.connection = connection;
      this.journal = journal;
      this.client = Object.create(connection.client, { logger: { value: SILENT } });
    }
    connection;
    journal;
    client;
    /** Never rejects. A rejected token is refreshed once, and the request made again. */
    async call(request, onLeaving) {
      const result = await this.attempt(request(), onLeaving);
      if (result.ok || result.trouble !== "token") return result;
      await this.connection.forgetToken();
      return this.attempt(request());
    }
    async attempt(request, onLeaving) {
      const { method, route, ids = [], params, headers, data } = request;
      const unused = [...ids];
      const url = `/open-apis${route.replaceAll("*", () => encodeURIComponent(unused.shift() ?? ""))}`;
      await this.connection.load.admit(`${method} ${route}`);
      onLeaving?.();
      this.journal.count(url);
      let status;
      const options = {
        ...{ method, url, params, headers, data },
        timeout: this.connection.timeoutMs,
        // Feishu's code is in the body, whatever the status.
        validateStatus: (seen) => (status = seen, true),
        $return_headers: true
      };
      let response;
      try {
        response = fields(await this.connection.inContext(() => this.client.request(options)));
      } catch (error) {
        response = fields(fields(error).response);
        status = numeric(response.status);
      }
      const body = "code" in response ? response : fields(response.data);
      if (body.code === 0) return { ok: true, data: fields(body.data) };
      if (status === void 0 || status >= 400) this.journal.unmetered();
      return failureOf(body, status, fields(response.headers));
    }
  };

  // card/feishu/chat.ts
  function routeOf(params) {
    const { chatId, rootId, threadReply = false } = params;
    const replyToMessageId = params.skipReplyToInMessages ? void 0 : params.replyToMessageId;
    return {
      chatId,
      to: params.sendTarget ?? chatId,
      replyToMessageId,
      replyInThread: threadReply || params.replyInThread,
      allowTopLevelReplyFallback: threadReply && rootId !== void 0 && replyToMessageId !== rootId,
      rootId
    };
  }
  var Chat = class {
    constructor(api, route, receiveIdType) {
      this.api = api;
      this.route = route;
      this.receiveIdType = receiveIdType;
    }
    api;
    route;
    receiveIdType;
    /** Resolves when the chat can take another message. */
    hasRoom(isAnswer = () => true) {
      return this.api.connection.load.admitToChat(this.route.chatId, isAnswer);
    }
    sendCard(card, uuid2) {
      return this.send("interactive", card, uuid2);
    }
    /** However often this is called with one `uuid`, the chat gets one message. */
    async send(type, content, uuid2) {
      const { to, replyToMessageId, replyInThread, allowTopLevelReplyFallback, rootId } = this.route;
      const data = { msg_type: type, content: JSON.stringify(content), uuid: uuid2 };
      if (replyToMessageId) {
        const result = await this.api.call(() => ({
          method: "POST",
          route: "/im/v1/messages/*/reply",
          ids: [replyToMessageId],
          data: { ...data, ...replyInThread && { reply_in_thread: true } }
        }));
        if (result.ok) return result;
        const mayLackTarget = result.trouble === "no-target" || result.trouble === "rejected";
        const mayLeave = !replyInThread || allowTopLevelReplyFallback;
        if (result.trouble !== "no-threads" && !(mayLackTarget && mayLeave)) return result;
      }
      return this.api.call(() => ({
        method: "POST",
        route: "/im/v1/messages",
        params: { receive_id_type: this.receiveIdType },
        data: {
          ...data,
          receive_id: to.replace(/^(?:(?:feishu|lark):)?(?:(?:chat|user|group|dm|open_id):)?/i, "").trim(),
          ...rootId && !replyToMessageId && { root_id: rootId }
        }
      }));
    }
    recall(messageId) {
      return this.api.call(() => ({ method: "DELETE", route: "/im/v1/messages/*", ids: [messageId] }));
    }
    /**
     * The id of the recent message whose card holds `text`, if there is one and the app may read the chat.
     * Feishu lists a card with no id, and only as a stub unless its JSON is asked for.
     */
    async findCard(text2) {
      const params = {
        container_id_type: "chat",
        container_id: this.route.chatId,
        sort_type: "ByCreateTimeDesc",
        page_size: 50,
        card_msg_content_type: "user_card_content"
      };
      const result = await this.api.call(() => ({ method: "GET", route: "/im/v1/messages", params }));
      const items = result.ok && Array.isArray(result.data.items) ? result.data.items : [];
      const cardOf = ({ body }) => JSON.stringify(parseJson(filled(fields(body).content) ?? "") ?? "");
      const found = items.map(fields).find((item) => cardOf(item).includes(text2));
      return filled(found?.message_id);
    }
    /** Whether the messaging service answers at all, if only to refuse. Sends nothing. */
    async isReachable() {
      const ids = [this.route.chatId];
      const result = await this.api.call(() => ({ method: "GET", route: "/im/v1/chats/*", ids }));
      return result.ok || result.trouble !== "transient";
    }
  };

  // card/feishu/stock-calls.ts
  var SendAttempt = class {
    constructor(uuid2) {
      this.uuid = uuid2;
    }
    uuid;
    hasCalledFeishu = false;
    contents = [];
    get messageCount() {
      return this.contents.length;
    }
    /** By its place in the try, since media has a new key, and so new content, after each upload. */
    uuidFor(content) {
      if (!this.contents.includes(content)) this.contents.push(content);
      const place = this.contents.indexOf(content);
      return place === 0 ? this.uuid : `${this.uuid}-${place}`;
    }
  };
  var SEND = /\/im\/v1\/messages(?:\/[^/]+\/reply)?$/;
  var newUuid = () => globalThis.crypto.randomUUID();
  var newStorage = () => new (process.getBuiltinModule("node:async_hooks")).AsyncLocalStorage();
  var storage;
  var StockCalls = class {
    scopes = storage ??= newStorage();
    constructor(lark) {
      const see = (request) => (this.see(request), request);
      lark?.defaultHttpInstance?.interceptors.request.use(see, void 0, { synchronous: true });
    }
    /** A scope inside another keeps its attempt. */
    within(scope, call2) {
      return this.scopes.run({ ...this.scopes.getStore(), ...scope }, call2);
    }
    see(request) {
      const scope = this.scopes.getStore();
      if (!scope) return;
      const url = filled(fields(request).url) ?? "";
      scope.journal.count(url);
      if (!scope.attempt) return;
      scope.attempt.hasCalledFeishu = true;
      const data = fields(fields(request).data);
      if (SEND.test(url)) Reflect.set(data, "uuid", scope.attempt.uuidFor(data.content));
    }
  };

  // card/feishu/owed-delivery.ts
  var Transferred = class extends Error {
  };
  var OwedDelivery = class {
    /** `describe` is asked at each save, until the task says what is left. */
    constructor(slot, describe, onFault, custody) {
      this.slot = slot;
      this.describe = describe;
      this.onFault = onFault;
      this.custody = custody;
    }
    slot;
    describe;
    onFault;
    custody;
    isSettled = false;
    get isTransferred() {
      return this.slot?.isTransferred === true;
    }
    /** A later try that comes to send the same message gives it the same uuid. */
    uuidFor(message) {
      const hash = process.getBuiltinModule("node:crypto").createHash("sha256");
      return hash.update(`${this.slot?.id ?? newUuid()} ${message}`).digest("hex").slice(0, 32);
    }
    setRemaining(items) {
      this.describe = () => items;
      if (this.custody) this.custody.save();
      else this.save();
    }
    save() {
      if (this.isSettled) return;
      try {
        this.slot?.save({ card: this.custody?.card, items: this.describe() });
      } catch (error) {
        this.onFault(error);
      }
    }
    /** Leaves it to a later try, if it is on disk. */
    release() {
      this.slot?.release();
    }
    settle() {
      this.isSettled = true;
      this.describe = () => [];
      this.slot?.delete();
    }
  };

  // card/feishu/delivery-queue.ts
  var PATIENCE_MS = 30 * 6e4;
  var MIN_PATIENCE_MS = 6e4;
  var OWED_RETRY_MS = 15e3;
  var STALL_MS = 3e3;
  var BACKLOG_LIMITS = { turns: 2e3, chars: 2e7 };
  var Backlog = class {
    owed = /* @__PURE__ */ new Map();
    chars = 0;
    add(queue, chars) {
      this.owed.set(queue, (this.owed.get(queue) ?? 0) + chars);
      this.chars += chars;
      for (const oldest of this.owed.keys()) {
        const fits = this.owed.size <= BACKLOG_LIMITS.turns && this.chars <= BACKLOG_LIMITS.chars;
        if (fits || oldest === queue) return;
        oldest.giveUp();
        this.remove(oldest);
      }
    }
    remove(queue) {
      this.chars -= this.owed.get(queue) ?? 0;
      this.owed.delete(queue);
    }
  };
  var DeliveryQueue = class {
    constructor(backlog, options) {
      this.backlog = backlog;
      this.options = options;
    }
    backlog;
    options;
    /** What the running task has left to do. */
    current;
    last = Promise.resolve();
    queued = 0;
    unfinished = 0;
    movedAt = 0;
    givesUpAt = 0;
    get isPatient() {
      return performance.now() < this.givesUpAt && !this.current?.isTransferred;
    }
    /** Puts a delivery on disk, where it stays until the task that it is given to is over. */
    owe(describe, custody, slot = this.options.newSlot?.()) {
      const delivery = new OwedDelivery(slot, describe, (error) => this.options.onLateError(error), custody);
      custody?.add(delivery);
      delivery.save();
      return delivery;
    }
    /**
     * Runs the task after those before it. Settles as the task does, or resolves as soon as Feishu stalls.
     * `chars` is the text that the task keeps in memory. With no `owed`, only what it has begun to send is on disk.
     */
    enqueue(task, chars = 0, owed = this.owe(() => [])) {
      if (this.queued++ === 0) this.moved();
      this.givesUpAt = performance.now() + Math.max(MIN_PATIENCE_MS, this.options.patienceMs ?? PATIENCE_MS);
      const done = this.last.then(() => this.run(task, owed)).finally(() => this.queued--);
      this.last = done.catch(() => void 0);
      this.track(this.last, chars);
      return this.whileMoving(done);
    }
    /** Counts work that goes on beside the tasks, and never rejects, as owed. */
    track(work, chars = 0) {
      this.unfinished++;
      this.backlog.add(this, chars);
      void work.then(() => --this.unfinished === 0 && this.backlog.remove(this));
    }
    /** Resolves once the tasks so far are over, however long that takes. */
    async idle() {
      await this.last;
    }
    /** Feishu has taken a call. */
    moved() {
      this.movedAt = performance.now();
      this.givesUpAt = Math.max(this.givesUpAt, this.movedAt + MIN_PATIENCE_MS);
    }
    giveUp() {
      this.givesUpAt = 0;
    }
    /** For a task: throws `Transferred` if a later try has its delivery, which it does once patience has run out. */
    throwIfTransferred() {
      if (!this.isPatient) this.current?.release();
      if (this.current?.isTransferred) throw new Transferred();
    }
    /** For a task: repeats a call that is safe to repeat, while its trouble is transient. */
    async persist(attempt2) {
      for (let tries = 1; ; tries++) {
        this.throwIfTransferred();
        const result = await attempt2();
        if (result.ok) this.moved();
        if (result.ok || result.trouble !== "transient") return result;
        this.throwIfTransferred();
        if (!this.isPatient) return result;
        await sleep(backoffMs(tries, result, OWED_RETRY_MS));
      }
    }
    async run(task, owed) {
      this.current = owed;
      try {
        this.throwIfTransferred();
        await task();
      } catch (error) {
        if (!(error instanceof Transferred)) throw error;
        this.options.onTransferred();
      } finally {
        owed.settle();
        this.current = void 0;
      }
    }
    async whileMoving(done) {
      let timer;
      const stalled = new Promise((resolve) => {
        const check = () => {
          const leftMs = Math.ceil(this.movedAt + STALL_MS - performance.now());
          if (leftMs > 0) timer = setTimeout(check, leftMs);
          else resolve("stalled");
        };
        check();
      });
      const first = await Promise.race([done, stalled]).finally(() => clearTimeout(timer));
      if (first === "stalled") done.catch((error) => this.options.onLateError(error));
    }
  };

  // card/view/pace.ts
  var ECONOMY_GAPS_MS = [1e4, 3e4, 6e4];
  var TYPEWRITER = {
    print_frequency_ms: { default: 25 },
    print_step: { default: 2 },
    print_strategy: "fast"
  };

  // card/view/card-json.ts
  var PANEL_ID = "detailspanel";
  var markdown = (id, content) => ({
    tag: "markdown",
    element_id: id,
    content
  });
  var panelElements = ({ title, body }) => [
    { tag: "hr", element_id: "divider" },
    {
      tag: "collapsible_panel",
      element_id: PANEL_ID,
      expanded: false,
      header: {
        title: { tag: "markdown", content: title },
        icon: { tag: "standard_icon", token: "down-small-ccm_outlined", size: "16px 16px" },
        icon_position: "follow_text",
        icon_expanded_angle: -180
      },
      elements: [markdown(ELEMENT_IDS.panel, body)]
    }
  ];
  var plainText = (content) => ({
    tag: "div",
    text: { tag: "plain_text", content }
  });
  var buttonElement = ({ label, style, value: value2 }) => ({
    tag: "button",
    type: style,
    text: { tag: "plain_text", content: label },
    behaviors: [{ type: "callback", value: value2 }]
  });
  var buttonRow = (buttons) => ({
    tag: "column_set",
    flex_mode: "flow",
    columns: buttons.map((button) => ({ tag: "column", width: "auto", elements: [buttonElement(button)] }))
  });
  var controlsElement = (elements) => ({
    tag: "column_set",
    element_id: ELEMENT_IDS.controls,
    flex_mode: "none",
    columns: [{ tag: "column", width: "weighted", weight: 1, elements }]
  });
  function cardJson(view) {
    const { header, content, status, panel, controls, note, summary, streaming } = view;
    return {
      schema: "2.0",
      config: {
        ...streaming && { streaming_mode: true, streaming_config: TYPEWRITER },
        summary: { content: summary }
      },
      ...header && {
        header: { title: { tag: "plain_text", content: header.title }, template: header.template }
      },
      body: {
        elements: [
          markdown(ELEMENT_IDS.content, content),
          markdown(ELEMENT_IDS.status, status),
          ...panel ? panelElements(panel) : [],
          ...controls ? [controlsElement(controls)] : [],
          ...note === void 0 ? [] : [{ tag: "hr" }, markdown(ELEMENT_IDS.note, note)]
        ]
      }
    };
  }

  // ../node_modules/markdown-it/lib/token.mjs
  function Token(type, tag, nesting) {
    this.type = type;
    this.tag = tag;
    this.attrs = null;
    this.map = null;
    this.nesting = nesting;
    this.level = 0;
    this.children = null;
    this.content = "";
    this.markup = "";
    this.info = "";
    this.meta = null;
    this.block = false;
    this.hidden = false;
  }
  Token.prototype.attrIndex = function attrIndex(name) {
    if (!this.attrs) {
      return -1;
    }
    const attrs = this.attrs;
    for (let i = 0, len = attrs.length; i < len; i++) {
      if (attrs[i][0] === name) {
        return i;
      }
    }
    return -1;
  };
  Token.prototype.attrPush = function attrPush(attrData) {
    if (this.attrs) {
      this.attrs.push(attrData);
    } else {
      this.attrs = [attrData];
    }
  };
  Token.prototype.attrSet = function attrSet(name, value2) {
    const idx = this.attrIndex(name);
    const attrData = [name, value2];
    if (idx < 0) {
      this.attrPush(attrData);
    } else {
      this.attrs[idx] = attrData;
    }
  };
  Token.prototype.attrGet = function attrGet(name) {
    const idx = this.attrIndex(name);
    let value2 = null;
    if (idx >= 0) {
      value2 = this.attrs[idx][1];
    }
    return value2;
  };
  Token.prototype.attrJoin = function attrJoin(name, value2) {
    const idx = this.attrIndex(name);
    if (idx < 0) {
      this.attrPush([name, value2]);
    } else {
      this.attrs[idx][1] = this.attrs[idx][1] + " " + value2;
    }
  };
  var token_default = Token;

  // ../node_modules/uc.micro/categories/P/regex.mjs
  var regex_default = /[!-#%-\*,-\/:;\?@\[-\]_\{\}\xA1\xA7\xAB\xB6\xB7\xBB\xBF\u037E\u0387\u055A-\u055F\u0589\u058A\u05BE\u05C0\u05C3\u05C6\u05F3\u05F4\u0609\u060A\u060C\u060D\u061B\u061D-\u061F\u066A-\u066D\u06D4\u0700-\u070D\u07F7-\u07F9\u0830-\u083E\u085E\u0964\u0965\u0970\u09FD\u0A76\u0AF0\u0C77\u0C84\u0DF4\u0E4F\u0E5A\u0E5B\u0F04-\u0F12\u0F14\u0F3A-\u0F3D\u0F85\u0FD0-\u0FD4\u0FD9\u0FDA\u104A-\u104F\u10FB\u1360-\u1368\u1400\u166E\u169B\u169C\u16EB-\u16ED\u1735\u1736\u17D4-\u17D6\u17D8-\u17DA\u1800-\u180A\u1944\u1945\u1A1E\u1A1F\u1AA0-\u1AA6\u1AA8-\u1AAD\u1B5A-\u1B60\u1B7D\u1B7E\u1BFC-\u1BFF\u1C3B-\u1C3F\u1C7E\u1C7F\u1CC0-\u1CC7\u1CD3\u2010-\u2027\u2030-\u2043\u2045-\u2051\u2053-\u205E\u207D\u207E\u208D\u208E\u2308-\u230B\u2329\u232A\u2768-\u2775\u27C5\u27C6\u27E6-\u27EF\u2983-\u2998\u29D8-\u29DB\u29FC\u29FD\u2CF9-\u2CFC\u2CFE\u2CFF\u2D70\u2E00-\u2E2E\u2E30-\u2E4F\u2E52-\u2E5D\u3001-\u3003\u3008-\u3011\u3014-\u301F\u3030\u303D\u30A0\u30FB\uA4FE\uA4FF\uA60D-\uA60F\uA673\uA67E\uA6F2-\uA6F7\uA874-\uA877\uA8CE\uA8CF\uA8F8-\uA8FA\uA8FC\uA92E\uA92F\uA95F\uA9C1-\uA9CD\uA9DE\uA9DF\uAA5C-\uAA5F\uAADE\uAADF\uAAF0\uAAF1\uABEB\uFD3E\uFD3F\uFE10-\uFE19\uFE30-\uFE52\uFE54-\uFE61\uFE63\uFE68\uFE6A\uFE6B\uFF01-\uFF03\uFF05-\uFF0A\uFF0C-\uFF0F\uFF1A\uFF1B\uFF1F\uFF20\uFF3B-\uFF3D\uFF3F\uFF5B\uFF5D\uFF5F-\uFF65]|\uD800[\uDD00-\uDD02\uDF9F\uDFD0]|\uD801\uDD6F|\uD802[\uDC57\uDD1F\uDD3F\uDE50-\uDE58\uDE7F\uDEF0-\uDEF6\uDF39-\uDF3F\uDF99-\uDF9C]|\uD803[\uDEAD\uDF55-\uDF59\uDF86-\uDF89]|\uD804[\uDC47-\uDC4D\uDCBB\uDCBC\uDCBE-\uDCC1\uDD40-\uDD43\uDD74\uDD75\uDDC5-\uDDC8\uDDCD\uDDDB\uDDDD-\uDDDF\uDE38-\uDE3D\uDEA9]|\uD805[\uDC4B-\uDC4F\uDC5A\uDC5B\uDC5D\uDCC6\uDDC1-\uDDD7\uDE41-\uDE43\uDE60-\uDE6C\uDEB9\uDF3C-\uDF3E]|\uD806[\uDC3B\uDD44-\uDD46\uDDE2\uDE3F-\uDE46\uDE9A-\uDE9C\uDE9E-\uDEA2\uDF00-\uDF09]|\uD807[\uDC41-\uDC45\uDC70\uDC71\uDEF7\uDEF8\uDF43-\uDF4F\uDFFF]|\uD809[\uDC70-\uDC74]|\uD80B[\uDFF1\uDFF2]|\uD81A[\uDE6E\uDE6F\uDEF5\uDF37-\uDF3B\uDF44]|\uD81B[\uDE97-\uDE9A\uDFE2]|\uD82F\uDC9F|\uD836[\uDE87-\uDE8B]|\uD83A[\uDD5E\uDD5F]/;

  // ../node_modules/uc.micro/categories/S/regex.mjs
  var regex_default2 = /[\$\+<->\^`\|~\xA2-\xA6\xA8\xA9\xAC\xAE-\xB1\xB4\xB8\xD7\xF7\u02C2-\u02C5\u02D2-\u02DF\u02E5-\u02EB\u02ED\u02EF-\u02FF\u0375\u0384\u0385\u03F6\u0482\u058D-\u058F\u0606-\u0608\u060B\u060E\u060F\u06DE\u06E9\u06FD\u06FE\u07F6\u07FE\u07FF\u0888\u09F2\u09F3\u09FA\u09FB\u0AF1\u0B70\u0BF3-\u0BFA\u0C7F\u0D4F\u0D79\u0E3F\u0F01-\u0F03\u0F13\u0F15-\u0F17\u0F1A-\u0F1F\u0F34\u0F36\u0F38\u0FBE-\u0FC5\u0FC7-\u0FCC\u0FCE\u0FCF\u0FD5-\u0FD8\u109E\u109F\u1390-\u1399\u166D\u17DB\u1940\u19DE-\u19FF\u1B61-\u1B6A\u1B74-\u1B7C\u1FBD\u1FBF-\u1FC1\u1FCD-\u1FCF\u1FDD-\u1FDF\u1FED-\u1FEF\u1FFD\u1FFE\u2044\u2052\u207A-\u207C\u208A-\u208C\u20A0-\u20C0\u2100\u2101\u2103-\u2106\u2108\u2109\u2114\u2116-\u2118\u211E-\u2123\u2125\u2127\u2129\u212E\u213A\u213B\u2140-\u2144\u214A-\u214D\u214F\u218A\u218B\u2190-\u2307\u230C-\u2328\u232B-\u2426\u2440-\u244A\u249C-\u24E9\u2500-\u2767\u2794-\u27C4\u27C7-\u27E5\u27F0-\u2982\u2999-\u29D7\u29DC-\u29FB\u29FE-\u2B73\u2B76-\u2B95\u2B97-\u2BFF\u2CE5-\u2CEA\u2E50\u2E51\u2E80-\u2E99\u2E9B-\u2EF3\u2F00-\u2FD5\u2FF0-\u2FFF\u3004\u3012\u3013\u3020\u3036\u3037\u303E\u303F\u309B\u309C\u3190\u3191\u3196-\u319F\u31C0-\u31E3\u31EF\u3200-\u321E\u322A-\u3247\u3250\u3260-\u327F\u328A-\u32B0\u32C0-\u33FF\u4DC0-\u4DFF\uA490-\uA4C6\uA700-\uA716\uA720\uA721\uA789\uA78A\uA828-\uA82B\uA836-\uA839\uAA77-\uAA79\uAB5B\uAB6A\uAB6B\uFB29\uFBB2-\uFBC2\uFD40-\uFD4F\uFDCF\uFDFC-\uFDFF\uFE62\uFE64-\uFE66\uFE69\uFF04\uFF0B\uFF1C-\uFF1E\uFF3E\uFF40\uFF5C\uFF5E\uFFE0-\uFFE6\uFFE8-\uFFEE\uFFFC\uFFFD]|\uD800[\uDD37-\uDD3F\uDD79-\uDD89\uDD8C-\uDD8E\uDD90-\uDD9C\uDDA0\uDDD0-\uDDFC]|\uD802[\uDC77\uDC78\uDEC8]|\uD805\uDF3F|\uD807[\uDFD5-\uDFF1]|\uD81A[\uDF3C-\uDF3F\uDF45]|\uD82F\uDC9C|\uD833[\uDF50-\uDFC3]|\uD834[\uDC00-\uDCF5\uDD00-\uDD26\uDD29-\uDD64\uDD6A-\uDD6C\uDD83\uDD84\uDD8C-\uDDA9\uDDAE-\uDDEA\uDE00-\uDE41\uDE45\uDF00-\uDF56]|\uD835[\uDEC1\uDEDB\uDEFB\uDF15\uDF35\uDF4F\uDF6F\uDF89\uDFA9\uDFC3]|\uD836[\uDC00-\uDDFF\uDE37-\uDE3A\uDE6D-\uDE74\uDE76-\uDE83\uDE85\uDE86]|\uD838[\uDD4F\uDEFF]|\uD83B[\uDCAC\uDCB0\uDD2E\uDEF0\uDEF1]|\uD83C[\uDC00-\uDC2B\uDC30-\uDC93\uDCA0-\uDCAE\uDCB1-\uDCBF\uDCC1-\uDCCF\uDCD1-\uDCF5\uDD0D-\uDDAD\uDDE6-\uDE02\uDE10-\uDE3B\uDE40-\uDE48\uDE50\uDE51\uDE60-\uDE65\uDF00-\uDFFF]|\uD83D[\uDC00-\uDED7\uDEDC-\uDEEC\uDEF0-\uDEFC\uDF00-\uDF76\uDF7B-\uDFD9\uDFE0-\uDFEB\uDFF0]|\uD83E[\uDC00-\uDC0B\uDC10-\uDC47\uDC50-\uDC59\uDC60-\uDC87\uDC90-\uDCAD\uDCB0\uDCB1\uDD00-\uDE53\uDE60-\uDE6D\uDE70-\uDE7C\uDE80-\uDE88\uDE90-\uDEBD\uDEBF-\uDEC5\uDECE-\uDEDB\uDEE0-\uDEE8\uDEF0-\uDEF8\uDF00-\uDF92\uDF94-\uDFCA]/;

  // left-out:entities
  var decodeHTML = (text2) => text2;
  var decodeHTMLStrict = decodeHTML;

  // ../node_modules/markdown-it/lib/common/utils.mjs
  function isValidEntityCode(c) {
    if (c >= 55296 && c <= 57343) {
      return false;
    }
    if (c >= 64976 && c <= 65007) {
      return false;
    }
    if ((c & 65535) === 65535 || (c & 65535) === 65534) {
      return false;
    }
    if (c >= 0 && c <= 8) {
      return false;
    }
    if (c === 11) {
      return false;
    }
    if (c >= 14 && c <= 31) {
      return false;
    }
    if (c >= 127 && c <= 159) {
      return false;
    }
    if (c > 1114111) {
      return false;
    }
    return true;
  }
  function fromCodePoint(c) {
    if (c > 65535) {
      c -= 65536;
      const surrogate1 = 55296 + (c >> 10);
      const surrogate2 = 56320 + (c & 1023);
      return String.fromCharCode(surrogate1, surrogate2);
    }
    return String.fromCharCode(c);
  }
  var UNESCAPE_MD_RE = /\\([!"#$%&'()*+,\-./:;<=>?@[\\\]^_`{|}~])/g;
  var ENTITY_RE = /&([a-z#][a-z0-9]{1,31});/gi;
  var UNESCAPE_ALL_RE = new RegExp(UNESCAPE_MD_RE.source + "|" + ENTITY_RE.source, "gi");
  var DIGITAL_ENTITY_TEST_RE = /^#((?:x[a-f0-9]{1,8}|[0-9]{1,8}))$/i;
  function replaceEntityPattern(match, name) {
    if (name.charCodeAt(0) === 35 && DIGITAL_ENTITY_TEST_RE.test(name)) {
      const code2 = name[1].toLowerCase() === "x" ? parseInt(name.slice(2), 16) : parseInt(name.slice(1), 10);
      if (isValidEntityCode(code2)) {
        return fromCodePoint(code2);
      }
      return match;
    }
    const decoded = decodeHTML(match);
    if (decoded !== match) {
      return decoded;
    }
    return match;
  }
  function unescapeAll(str) {
    if (str.indexOf("\\") < 0 && str.indexOf("&") < 0) {
      return str;
    }
    return str.replace(UNESCAPE_ALL_RE, function(match, escaped, entity3) {
      if (escaped) {
        return escaped;
      }
      return replaceEntityPattern(match, entity3);
    });
  }
  function isSpace(code2) {
    switch (code2) {
      case 9:
      case 32:
        return true;
    }
    return false;
  }
  function isWhiteSpace(code2) {
    if (code2 >= 8192 && code2 <= 8202) {
      return true;
    }
    switch (code2) {
      case 9:
      // \t
      case 10:
      // \n
      case 11:
      // \v
      case 12:
      // \f
      case 13:
      // \r
      case 32:
      case 160:
      case 5760:
      case 8239:
      case 8287:
      case 12288:
        return true;
    }
    return false;
  }
  function isPunctChar(ch) {
    return regex_default.test(ch) || regex_default2.test(ch);
  }
  function isPunctCharCode(code2) {
    return isPunctChar(fromCodePoint(code2));
  }
  function isMdAsciiPunct(ch) {
    switch (ch) {
      case 33:
      case 34:
      case 35:
      case 36:
      case 37:
      case 38:
      case 39:
      case 40:
      case 41:
      case 42:
      case 43:
      case 44:
      case 45:
      case 46:
      case 47:
      case 58:
      case 59:
      case 60:
      case 61:
      case 62:
      case 63:
      case 64:
      case 91:
      case 92:
      case 93:
      case 94:
      case 95:
      case 96:
      case 123:
      case 124:
      case 125:
      case 126:
        return true;
      default:
        return false;
    }
  }
  function normalizeReference(str) {
    str = str.trim().replace(/\s+/g, " ");
    if ("ẞ".toLowerCase() === "Ṿ") {
      str = str.replace(/ẞ/g, "ß");
    }
    return str.toLowerCase().toUpperCase();
  }
  function isAsciiTrimmable(c) {
    return c === 32 || c === 9 || c === 10 || c === 13;
  }
  function asciiTrim(str) {
    let start = 0;
    for (; start < str.length; start++) {
      if (!isAsciiTrimmable(str.charCodeAt(start))) {
        break;
      }
    }
    let end = str.length - 1;
    for (; end >= start; end--) {
      if (!isAsciiTrimmable(str.charCodeAt(end))) {
        break;
      }
    }
    return str.slice(start, end + 1);
  }

  // ../node_modules/markdown-it/lib/rules_block/state_block.mjs
  function StateBlock(src, md, env, tokens) {
    this.src = src;
    this.md = md;
    this.env = env;
    this.tokens = tokens;
    this.bMarks = [];
    this.eMarks = [];
    this.tShift = [];
    this.sCount = [];
    this.bsCount = [];
    this.blkIndent = 0;
    this.line = 0;
    this.lineMax = 0;
    this.tight = false;
    this.ddIndent = -1;
    this.listIndent = -1;
    this.parentType = "root";
    this.level = 0;
    const s = this.src;
    for (let start = 0, pos = 0, indent = 0, offset = 0, len = s.length, indent_found = false; pos < len; pos++) {
      const ch = s.charCodeAt(pos);
      if (!indent_found) {
        if (isSpace(ch)) {
          indent++;
          if (ch === 9) {
            offset += 4 - offset % 4;
          } else {
            offset++;
          }
          continue;
        } else {
          indent_found = true;
        }
      }
      if (ch === 10 || pos === len - 1) {
        if (ch !== 10) {
          pos++;
        }
        this.bMarks.push(start);
        this.eMarks.push(pos);
        this.tShift.push(indent);
        this.sCount.push(offset);
        this.bsCount.push(0);
        indent_found = false;
        indent = 0;
        offset = 0;
        start = pos + 1;
      }
    }
    this.bMarks.push(s.length);
    this.eMarks.push(s.length);
    this.tShift.push(0);
    this.sCount.push(0);
    this.bsCount.push(0);
    this.lineMax = this.bMarks.length - 1;
  }
  StateBlock.prototype.push = function(type, tag, nesting) {
    const token = new token_default(type, tag, nesting);
    token.block = true;
    if (nesting < 0) this.level--;
    token.level = this.level;
    if (nesting > 0) this.level++;
    this.tokens.push(token);
    return token;
  };
  StateBlock.prototype.isEmpty = function isEmpty(line3) {
    return this.bMarks[line3] + this.tShift[line3] >= this.eMarks[line3];
  };
  StateBlock.prototype.skipEmptyLines = function skipEmptyLines(from) {
    for (let max = this.lineMax; from < max; from++) {
      if (this.bMarks[from] + this.tShift[from] < this.eMarks[from]) {
        break;
      }
    }
    return from;
  };
  StateBlock.prototype.skipSpaces = function skipSpaces(pos) {
    for (let max = this.src.length; pos < max; pos++) {
      const ch = this.src.charCodeAt(pos);
      if (!isSpace(ch)) {
        break;
      }
    }
    return pos;
  };
  StateBlock.prototype.skipSpacesBack = function skipSpacesBack(pos, min) {
    if (pos <= min) {
      return pos;
    }
    while (pos > min) {
      if (!isSpace(this.src.charCodeAt(--pos))) {
        return pos + 1;
      }
    }
    return pos;
  };
  StateBlock.prototype.skipChars = function skipChars(pos, code2) {
    for (let max = this.src.length; pos < max; pos++) {
      if (this.src.charCodeAt(pos) !== code2) {
        break;
      }
    }
    return pos;
  };
  StateBlock.prototype.skipCharsBack = function skipCharsBack(pos, code2, min) {
    if (pos <= min) {
      return pos;
    }
    while (pos > min) {
      if (code2 !== this.src.charCodeAt(--pos)) {
        return pos + 1;
      }
    }
    return pos;
  };
  StateBlock.prototype.getLines = function getLines(begin2, end, indent, keepLastLF) {
    if (begin2 >= end) {
      return "";
    }
    const queue = new Array(end - begin2);
    for (let i = 0, line3 = begin2; line3 < end; line3++, i++) {
      let lineIndent = 0;
      const lineStart = this.bMarks[line3];
      let first = lineStart;
      let last;
      if (line3 + 1 < end || keepLastLF) {
        last = this.eMarks[line3] + 1;
      } else {
        last = this.eMarks[line3];
      }
      while (first < last && lineIndent < indent) {
        const ch = this.src.charCodeAt(first);
        if (isSpace(ch)) {
          if (ch === 9) {
            lineIndent += 4 - (lineIndent + this.bsCount[line3]) % 4;
          } else {
            lineIndent++;
          }
        } else if (first - lineStart < this.tShift[line3]) {
          lineIndent++;
        } else {
          break;
        }
        first++;
      }
      if (lineIndent > indent) {
        queue[i] = new Array(lineIndent - indent + 1).join(" ") + this.src.slice(first, last);
      } else {
        queue[i] = this.src.slice(first, last);
      }
    }
    return queue.join("");
  };
  StateBlock.prototype.Token = token_default;
  var state_block_default = StateBlock;

  // card/view/markdown/edits.ts
  var entity = (char) => `&#${char.charCodeAt(0)};`;
  var entities = (text2) => text2.replace(/./g, entity);
  var decodeEntities = (text2) => text2.replace(/&#(\d{1,4});/g, (_, code2) => String.fromCharCode(Number(code2)));
  var entityEdits = (text2, marks, offset) => Array.from(text2.matchAll(marks), ({ 0: found, index }) => ({
    from: offset + index,
    to: offset + index + found.length,
    text: entities(found)
  }));
  function applyEdits(source, edits) {
    let [edited, done] = ["", 0];
    for (const { from, to, text: text2 } of edits) {
      edited += source.slice(done, from) + text2;
      done = to;
    }
    return edited + source.slice(done);
  }

  // card/view/markdown/formulas.ts
  var { raw } = String;
  var IN_BRACKETS = raw`(?:\\\\|\\[^\\()[\]\x60]|(?!\]\(http)[^\\\x60]){1,400}`;
  var IN_DOLLARS = raw`(?![\s*$])(?:(?!\*\*|\]\(http|<(?:at|font)\b)[^$\x60\n\u3000-\u303f\uff00-\uffef]){1,200}`;
  var VERBATIM = [
    raw`\\\(${IN_BRACKETS}\\\)`,
    raw`\\\[(?=\s|[^\\\n]{0,200}(?:[=^_+*/<{]|\\[a-zA-Z]))${IN_BRACKETS}\\\]`,
    raw`\$\$[^$\x60]{1,400}\$\$`,
    raw`\$${IN_DOLLARS}(?<![\s\\[(])\$(?!\d)`,
    raw`\b__[a-z]{1,20}(?:_[a-z]{1,20})?__\b`
  ].join("|");
  var FORMULA_MARKUP = /[*~[<`]|\\(?![a-zA-Z])|(?<![a-zA-Z\d])_|_(?![a-zA-Z\d])/g;
  var BLOCK_MARK = /^[#>+=|:-]|(?<=^\d{1,9})[.)](?=\s|$)/;
  var escapeFormulaLine = (line3) => line3.replace(FORMULA_MARKUP, entity).replace(BLOCK_MARK, entity);
  var formulaBlock = (state, first, end, silent) => {
    const lineAt = (line4) => state.src.slice((state.bMarks[line4] ?? 0) + (state.tShift[line4] ?? 0), state.eMarks[line4]).trimEnd();
    const indentAt = (line4) => (state.sCount[line4] ?? 0) - state.blkIndent;
    const opener = lineAt(first);
    if (opener !== "$$" && opener !== "\\[" || indentAt(first) >= 4) return false;
    if (silent) return true;
    let line3 = first + 1;
    while (line3 < end && indentAt(line3) >= 0 && !/^(?:$|```|~~~)/.test(lineAt(line3))) {
      if (lineAt(line3++).includes(opener === "$$" ? "$$" : "\\]")) break;
    }
    state.push("formula", "", 0).map = [first, line3];
    state.line = line3;
    return true;
  };

  // ../node_modules/markdown-it/lib/helpers/parse_link_label.mjs
  function parseLinkLabel(state, start, disableNested) {
    let level, found, marker, prevPos;
    const max = state.posMax;
    const oldPos = state.pos;
    state.pos = start + 1;
    level = 1;
    while (state.pos < max) {
      marker = state.src.charCodeAt(state.pos);
      if (marker === 93) {
        level--;
        if (level === 0) {
          found = true;
          break;
        }
      }
      prevPos = state.pos;
      state.md.inline.skipToken(state);
      if (marker === 91) {
        if (prevPos === state.pos - 1) {
          level++;
        } else if (disableNested) {
          state.pos = oldPos;
          return -1;
        }
      }
    }
    let labelEnd = -1;
    if (found) {
      labelEnd = state.pos;
    }
    state.pos = oldPos;
    return labelEnd;
  }

  // ../node_modules/markdown-it/lib/helpers/parse_link_destination.mjs
  function parseLinkDestination(str, start, max) {
    let code2;
    let pos = start;
    const result = {
      ok: false,
      pos: 0,
      str: ""
    };
    if (str.charCodeAt(pos) === 60) {
      pos++;
      while (pos < max) {
        code2 = str.charCodeAt(pos);
        if (code2 === 10) {
          return result;
        }
        if (code2 === 60) {
          return result;
        }
        if (code2 === 62) {
          result.pos = pos + 1;
          result.str = unescapeAll(str.slice(start + 1, pos));
          result.ok = true;
          return result;
        }
        if (code2 === 92 && pos + 1 < max) {
          pos += 2;
          continue;
        }
        pos++;
      }
      return result;
    }
    let level = 0;
    while (pos < max) {
      code2 = str.charCodeAt(pos);
      if (code2 === 32) {
        break;
      }
      if (code2 < 32 || code2 === 127) {
        break;
      }
      if (code2 === 92 && pos + 1 < max) {
        if (str.charCodeAt(pos + 1) === 32) {
          pos++;
          continue;
        }
        pos += 2;
        continue;
      }
      if (code2 === 40) {
        level++;
        if (level > 32) {
          return result;
        }
      }
      if (code2 === 41) {
        if (level === 0) {
          break;
        }
        level--;
      }
      pos++;
    }
    if (start === pos) {
      return result;
    }
    if (level !== 0) {
      return result;
    }
    result.str = unescapeAll(str.slice(start, pos));
    result.pos = pos;
    result.ok = true;
    return result;
  }

  // ../node_modules/markdown-it/lib/helpers/parse_link_title.mjs
  function parseLinkTitle(str, start, max, prev_state) {
    let code2;
    let pos = start;
    const state = {
      // if `true`, this is a valid link title
      ok: false,
      // if `true`, this link can be continued on the next line
      can_continue: false,
      // if `ok`, it's the position of the first character after the closing marker
      pos: 0,
      // if `ok`, it's the unescaped title
      str: "",
      // expected closing marker character code
      marker: 0
    };
    if (prev_state) {
      state.str = prev_state.str;
      state.marker = prev_state.marker;
    } else {
      if (pos >= max) {
        return state;
      }
      let marker = str.charCodeAt(pos);
      if (marker !== 34 && marker !== 39 && marker !== 40) {
        return state;
      }
      start++;
      pos++;
      if (marker === 40) {
        marker = 41;
      }
      state.marker = marker;
    }
    while (pos < max) {
      code2 = str.charCodeAt(pos);
      if (code2 === state.marker) {
        state.pos = pos + 1;
        state.str += unescapeAll(str.slice(start, pos));
        state.ok = true;
        return state;
      } else if (code2 === 40 && state.marker === 41) {
        return state;
      } else if (code2 === 92 && pos + 1 < max) {
        pos++;
      }
      pos++;
    }
    state.can_continue = true;
    state.str += unescapeAll(str.slice(start, pos));
    return state;
  }

  // ../node_modules/markdown-it/lib/ruler.mjs
  function Ruler() {
    this.__rules__ = [];
    this.__cache__ = null;
  }
  Ruler.prototype.__find__ = function(name) {
    for (let i = 0; i < this.__rules__.length; i++) {
      if (this.__rules__[i].name === name) {
        return i;
      }
    }
    return -1;
  };
  Ruler.prototype.__compile__ = function() {
    const self = this;
    const chains = [""];
    self.__rules__.forEach(function(rule) {
      if (!rule.enabled) {
        return;
      }
      rule.alt.forEach(function(altName) {
        if (chains.indexOf(altName) < 0) {
          chains.push(altName);
        }
      });
    });
    self.__cache__ = {};
    chains.forEach(function(chain) {
      self.__cache__[chain] = [];
      self.__rules__.forEach(function(rule) {
        if (!rule.enabled) {
          return;
        }
        if (chain && rule.alt.indexOf(chain) < 0) {
          return;
        }
        self.__cache__[chain].push(rule.fn);
      });
    });
  };
  Ruler.prototype.at = function(name, fn, options) {
    const index = this.__find__(name);
    const opt = options || {};
    if (index === -1) {
      throw new Error("Parser rule not found: " + name);
    }
    this.__rules__[index].fn = fn;
    this.__rules__[index].alt = opt.alt || [];
    this.__cache__ = null;
  };
  Ruler.prototype.before = function(beforeName, ruleName, fn, options) {
    const index = this.__find__(beforeName);
    const opt = options || {};
    if (index === -1) {
      throw new Error("Parser rule not found: " + beforeName);
    }
    this.__rules__.splice(index, 0, {
      name: ruleName,
      enabled: true,
      fn,
      alt: opt.alt || []
    });
    this.__cache__ = null;
  };
  Ruler.prototype.after = function(afterName, ruleName, fn, options) {
    const index = this.__find__(afterName);
    const opt = options || {};
    if (index === -1) {
      throw new Error("Parser rule not found: " + afterName);
    }
    this.__rules__.splice(index + 1, 0, {
      name: ruleName,
      enabled: true,
      fn,
      alt: opt.alt || []
    });
    this.__cache__ = null;
  };
  Ruler.prototype.push = function(ruleName, fn, options) {
    const opt = options || {};
    this.__rules__.push({
      name: ruleName,
      enabled: true,
      fn,
      alt: opt.alt || []
    });
    this.__cache__ = null;
  };
  Ruler.prototype.enable = function(list2, ignoreInvalid) {
    if (!Array.isArray(list2)) {
      list2 = [list2];
    }
    const result = [];
    list2.forEach(function(name) {
      const idx = this.__find__(name);
      if (idx < 0) {
        if (ignoreInvalid) {
          return;
        }
        throw new Error("Rules manager: invalid rule name " + name);
      }
      this.__rules__[idx].enabled = true;
      result.push(name);
    }, this);
    this.__cache__ = null;
    return result;
  };
  Ruler.prototype.enableOnly = function(list2, ignoreInvalid) {
    if (!Array.isArray(list2)) {
      list2 = [list2];
    }
    this.__rules__.forEach(function(rule) {
      rule.enabled = false;
    });
    this.enable(list2, ignoreInvalid);
  };
  Ruler.prototype.disable = function(list2, ignoreInvalid) {
    if (!Array.isArray(list2)) {
      list2 = [list2];
    }
    const result = [];
    list2.forEach(function(name) {
      const idx = this.__find__(name);
      if (idx < 0) {
        if (ignoreInvalid) {
          return;
        }
        throw new Error("Rules manager: invalid rule name " + name);
      }
      this.__rules__[idx].enabled = false;
      result.push(name);
    }, this);
    this.__cache__ = null;
    return result;
  };
  Ruler.prototype.getRules = function(chainName) {
    if (this.__cache__ === null) {
      this.__compile__();
    }
    return this.__cache__[chainName] || [];
  };
  var ruler_default = Ruler;

  // ../node_modules/markdown-it/lib/rules_block/table.mjs
  function getLine(state, line3) {
    const pos = state.bMarks[line3] + state.tShift[line3];
    const max = state.eMarks[line3];
    return state.src.slice(pos, max);
  }
  function escapedSplit(str) {
    const result = [];
    const max = str.length;
    let pos = 0;
    let ch = str.charCodeAt(pos);
    let isEscaped = false;
    let lastPos = 0;
    let current = "";
    while (pos < max) {
      if (ch === 124) {
        if (!isEscaped) {
          result.push(current + str.substring(lastPos, pos));
          current = "";
          lastPos = pos + 1;
        } else {
          current += str.substring(lastPos, pos - 1);
          lastPos = pos;
        }
      }
      isEscaped = ch === 92;
      pos++;
      ch = str.charCodeAt(pos);
    }
    result.push(current + str.substring(lastPos));
    return result;
  }
  function table(state, startLine, endLine, silent) {
    if (startLine + 2 > endLine) {
      return false;
    }
    let nextLine = startLine + 1;
    if (state.sCount[nextLine] < state.blkIndent) {
      return false;
    }
    if (state.sCount[nextLine] - state.blkIndent >= 4) {
      return false;
    }
    let pos = state.bMarks[nextLine] + state.tShift[nextLine];
    if (pos >= state.eMarks[nextLine]) {
      return false;
    }
    const firstCh = state.src.charCodeAt(pos++);
    if (firstCh !== 124 && firstCh !== 45 && firstCh !== 58) {
      return false;
    }
    if (pos >= state.eMarks[nextLine]) {
      return false;
    }
    const secondCh = state.src.charCodeAt(pos++);
    if (secondCh !== 124 && secondCh !== 45 && secondCh !== 58 && !isSpace(secondCh)) {
      return false;
    }
    if (firstCh === 45 && isSpace(secondCh)) {
      return false;
    }
    while (pos < state.eMarks[nextLine]) {
      const ch = state.src.charCodeAt(pos);
      if (ch !== 124 && ch !== 45 && ch !== 58 && !isSpace(ch)) {
        return false;
      }
      pos++;
    }
    let lineText = getLine(state, startLine + 1);
    let columns = lineText.split("|");
    const aligns = [];
    for (let i = 0; i < columns.length; i++) {
      const t = columns[i].trim();
      if (!t) {
        if (i === 0 || i === columns.length - 1) {
          continue;
        } else {
          return false;
        }
      }
      if (!/^:?-+:?$/.test(t)) {
        return false;
      }
      if (t.charCodeAt(t.length - 1) === 58) {
        aligns.push(t.charCodeAt(0) === 58 ? "center" : "right");
      } else if (t.charCodeAt(0) === 58) {
        aligns.push("left");
      } else {
        aligns.push("");
      }
    }
    lineText = getLine(state, startLine).trim();
    if (lineText.indexOf("|") === -1) {
      return false;
    }
    if (state.sCount[startLine] - state.blkIndent >= 4) {
      return false;
    }
    columns = escapedSplit(lineText);
    if (columns.length && columns[0] === "") columns.shift();
    if (columns.length && columns[columns.length - 1] === "") columns.pop();
    const columnCount = columns.length;
    if (columnCount === 0 || columnCount !== aligns.length) {
      return false;
    }
    if (silent) {
      return true;
    }
    if (!state.env) state.env = {};
    state.env.tableCellBudget = state.env.tableCellBudget ?? 1e5;
    const oldParentType = state.parentType;
    state.parentType = "table";
    const terminatorRules = state.md.block.ruler.getRules("blockquote");
    const token_to = state.push("table_open", "table", 1);
    const tableLines = [startLine, 0];
    token_to.map = tableLines;
    const token_tho = state.push("thead_open", "thead", 1);
    token_tho.map = [startLine, startLine + 1];
    const token_htro = state.push("tr_open", "tr", 1);
    token_htro.map = [startLine, startLine + 1];
    for (let i = 0; i < columns.length; i++) {
      const token_ho = state.push("th_open", "th", 1);
      if (aligns[i]) {
        token_ho.attrs = [["style", "text-align:" + aligns[i]]];
      }
      const token_il = state.push("inline", "", 0);
      token_il.content = columns[i].trim();
      token_il.children = [];
      state.push("th_close", "th", -1);
    }
    state.push("tr_close", "tr", -1);
    state.push("thead_close", "thead", -1);
    let tbodyLines;
    for (nextLine = startLine + 2; nextLine < endLine; nextLine++) {
      if (state.sCount[nextLine] < state.blkIndent) {
        break;
      }
      let terminate = false;
      for (let i = 0, l = terminatorRules.length; i < l; i++) {
        if (terminatorRules[i](state, nextLine, endLine, true)) {
          terminate = true;
          break;
        }
      }
      if (terminate) {
        break;
      }
      lineText = getLine(state, nextLine).trim();
      if (!lineText) {
        break;
      }
      if (state.sCount[nextLine] - state.blkIndent >= 4) {
        break;
      }
      columns = escapedSplit(lineText);
      if (columns.length && columns[0] === "") columns.shift();
      if (columns.length && columns[columns.length - 1] === "") columns.pop();
      const missingCells = Math.max(0, columnCount - columns.length);
      if (missingCells > state.env.tableCellBudget) {
        break;
      }
      state.env.tableCellBudget -= missingCells;
      if (nextLine === startLine + 2) {
        const token_tbo = state.push("tbody_open", "tbody", 1);
        token_tbo.map = tbodyLines = [startLine + 2, 0];
      }
      const token_tro = state.push("tr_open", "tr", 1);
      token_tro.map = [nextLine, nextLine + 1];
      for (let i = 0; i < columnCount; i++) {
        const token_tdo = state.push("td_open", "td", 1);
        if (aligns[i]) {
          token_tdo.attrs = [["style", "text-align:" + aligns[i]]];
        }
        const token_il = state.push("inline", "", 0);
        token_il.content = columns[i] ? columns[i].trim() : "";
        token_il.children = [];
        state.push("td_close", "td", -1);
      }
      state.push("tr_close", "tr", -1);
    }
    if (tbodyLines) {
      state.push("tbody_close", "tbody", -1);
      tbodyLines[1] = nextLine;
    }
    state.push("table_close", "table", -1);
    tableLines[1] = nextLine;
    state.parentType = oldParentType;
    state.line = nextLine;
    return true;
  }

  // ../node_modules/markdown-it/lib/rules_block/code.mjs
  function code(state, startLine, endLine) {
    if (state.sCount[startLine] - state.blkIndent < 4) {
      return false;
    }
    let nextLine = startLine + 1;
    let last = nextLine;
    while (nextLine < endLine) {
      if (state.isEmpty(nextLine)) {
        nextLine++;
        continue;
      }
      if (state.sCount[nextLine] - state.blkIndent >= 4) {
        nextLine++;
        last = nextLine;
        continue;
      }
      break;
    }
    state.line = last;
    const token = state.push("code_block", "code", 0);
    token.content = state.getLines(startLine, last, 4 + state.blkIndent, false) + "\n";
    token.map = [startLine, state.line];
    return true;
  }

  // ../node_modules/markdown-it/lib/rules_block/fence.mjs
  function fence(state, startLine, endLine, silent) {
    let pos = state.bMarks[startLine] + state.tShift[startLine];
    let max = state.eMarks[startLine];
    if (state.sCount[startLine] - state.blkIndent >= 4) {
      return false;
    }
    if (pos + 3 > max) {
      return false;
    }
    const marker = state.src.charCodeAt(pos);
    if (marker !== 126 && marker !== 96) {
      return false;
    }
    let mem = pos;
    pos = state.skipChars(pos, marker);
    let len = pos - mem;
    if (len < 3) {
      return false;
    }
    const markup = state.src.slice(mem, pos);
    const params = state.src.slice(pos, max);
    if (marker === 96) {
      if (params.indexOf(String.fromCharCode(marker)) >= 0) {
        return false;
      }
    }
    if (silent) {
      return true;
    }
    let nextLine = startLine;
    let haveEndMarker = false;
    for (; ; ) {
      nextLine++;
      if (nextLine >= endLine) {
        break;
      }
      pos = mem = state.bMarks[nextLine] + state.tShift[nextLine];
      max = state.eMarks[nextLine];
      if (pos < max && state.sCount[nextLine] < state.blkIndent) {
        break;
      }
      if (state.src.charCodeAt(pos) !== marker) {
        continue;
      }
      if (state.sCount[nextLine] - state.blkIndent >= 4) {
        continue;
      }
      pos = state.skipChars(pos, marker);
      if (pos - mem < len) {
        continue;
      }
      pos = state.skipSpaces(pos);
      if (pos < max) {
        continue;
      }
      haveEndMarker = true;
      break;
    }
    len = state.sCount[startLine];
    state.line = nextLine + (haveEndMarker ? 1 : 0);
    const token = state.push("fence", "code", 0);
    token.info = params;
    token.content = state.getLines(startLine + 1, nextLine, len, true);
    token.markup = markup;
    token.map = [startLine, state.line];
    return true;
  }

  // ../node_modules/markdown-it/lib/rules_block/blockquote.mjs
  function blockquote(state, startLine, endLine, silent) {
    let pos = state.bMarks[startLine] + state.tShift[startLine];
    let max = state.eMarks[startLine];
    const oldLineMax = state.lineMax;
    if (state.sCount[startLine] - state.blkIndent >= 4) {
      return false;
    }
    if (state.src.charCodeAt(pos) !== 62) {
      return false;
    }
    if (silent) {
      return true;
    }
    const oldBMarks = [];
    const oldBSCount = [];
    const oldSCount = [];
    const oldTShift = [];
    const terminatorRules = state.md.block.ruler.getRules("blockquote");
    const oldParentType = state.parentType;
    state.parentType = "blockquote";
    let lastLineEmpty = false;
    let nextLine;
    for (nextLine = startLine; nextLine < endLine; nextLine++) {
      const isOutdented = state.sCount[nextLine] < state.blkIndent;
      pos = state.bMarks[nextLine] + state.tShift[nextLine];
      max = state.eMarks[nextLine];
      if (pos >= max) {
        break;
      }
      if (state.src.charCodeAt(pos++) === 62 && !isOutdented) {
        let initial = state.sCount[nextLine] + 1;
        let spaceAfterMarker;
        let adjustTab;
        if (state.src.charCodeAt(pos) === 32) {
          pos++;
          initial++;
          adjustTab = false;
          spaceAfterMarker = true;
        } else if (state.src.charCodeAt(pos) === 9) {
          spaceAfterMarker = true;
          if ((state.bsCount[nextLine] + initial) % 4 === 3) {
            pos++;
            initial++;
            adjustTab = false;
          } else {
            adjustTab = true;
          }
        } else {
          spaceAfterMarker = false;
        }
        let offset = initial;
        oldBMarks.push(state.bMarks[nextLine]);
        state.bMarks[nextLine] = pos;
        while (pos < max) {
          const ch = state.src.charCodeAt(pos);
          if (isSpace(ch)) {
            if (ch === 9) {
              offset += 4 - (offset + state.bsCount[nextLine] + (adjustTab ? 1 : 0)) % 4;
            } else {
              offset++;
            }
          } else {
            break;
          }
          pos++;
        }
        lastLineEmpty = pos >= max;
        oldBSCount.push(state.bsCount[nextLine]);
        state.bsCount[nextLine] = state.sCount[nextLine] + 1 + (spaceAfterMarker ? 1 : 0);
        oldSCount.push(state.sCount[nextLine]);
        state.sCount[nextLine] = offset - initial;
        oldTShift.push(state.tShift[nextLine]);
        state.tShift[nextLine] = pos - state.bMarks[nextLine];
        continue;
      }
      if (lastLineEmpty) {
        break;
      }
      let terminate = false;
      for (let i = 0, l = terminatorRules.length; i < l; i++) {
        if (terminatorRules[i](state, nextLine, endLine, true)) {
          terminate = true;
          break;
        }
      }
      if (terminate) {
        state.lineMax = nextLine;
        if (state.blkIndent !== 0) {
          oldBMarks.push(state.bMarks[nextLine]);
          oldBSCount.push(state.bsCount[nextLine]);
          oldTShift.push(state.tShift[nextLine]);
          oldSCount.push(state.sCount[nextLine]);
          state.sCount[nextLine] -= state.blkIndent;
        }
        break;
      }
      oldBMarks.push(state.bMarks[nextLine]);
      oldBSCount.push(state.bsCount[nextLine]);
      oldTShift.push(state.tShift[nextLine]);
      oldSCount.push(state.sCount[nextLine]);
      state.sCount[nextLine] = -1;
    }
    const oldIndent = state.blkIndent;
    state.blkIndent = 0;
    const token_o = state.push("blockquote_open", "blockquote", 1);
    token_o.markup = ">";
    const lines = [startLine, 0];
    token_o.map = lines;
    state.md.block.tokenize(state, startLine, nextLine);
    const token_c = state.push("blockquote_close", "blockquote", -1);
    token_c.markup = ">";
    state.lineMax = oldLineMax;
    state.parentType = oldParentType;
    lines[1] = state.line;
    for (let i = 0; i < oldTShift.length; i++) {
      state.bMarks[i + startLine] = oldBMarks[i];
      state.tShift[i + startLine] = oldTShift[i];
      state.sCount[i + startLine] = oldSCount[i];
      state.bsCount[i + startLine] = oldBSCount[i];
    }
    state.blkIndent = oldIndent;
    return true;
  }

  // ../node_modules/markdown-it/lib/rules_block/hr.mjs
  function hr(state, startLine, endLine, silent) {
    const max = state.eMarks[startLine];
    if (state.sCount[startLine] - state.blkIndent >= 4) {
      return false;
    }
    let pos = state.bMarks[startLine] + state.tShift[startLine];
    const marker = state.src.charCodeAt(pos++);
    if (marker !== 42 && marker !== 45 && marker !== 95) {
      return false;
    }
    let cnt = 1;
    while (pos < max) {
      const ch = state.src.charCodeAt(pos++);
      if (ch !== marker && !isSpace(ch)) {
        return false;
      }
      if (ch === marker) {
        cnt++;
      }
    }
    if (cnt < 3) {
      return false;
    }
    if (silent) {
      return true;
    }
    state.line = startLine + 1;
    const token = state.push("hr", "hr", 0);
    token.map = [startLine, state.line];
    token.markup = Array(cnt + 1).join(String.fromCharCode(marker));
    return true;
  }

  // ../node_modules/markdown-it/lib/rules_block/list.mjs
  function skipBulletListMarker(state, startLine) {
    const max = state.eMarks[startLine];
    let pos = state.bMarks[startLine] + state.tShift[startLine];
    const marker = state.src.charCodeAt(pos++);
    if (marker !== 42 && marker !== 45 && marker !== 43) {
      return -1;
    }
    if (pos < max) {
      const ch = state.src.charCodeAt(pos);
      if (!isSpace(ch)) {
        return -1;
      }
    }
    return pos;
  }
  function skipOrderedListMarker(state, startLine) {
    const start = state.bMarks[startLine] + state.tShift[startLine];
    const max = state.eMarks[startLine];
    let pos = start;
    if (pos + 1 >= max) {
      return -1;
    }
    let ch = state.src.charCodeAt(pos++);
    if (ch < 48 || ch > 57) {
      return -1;
    }
    for (; ; ) {
      if (pos >= max) {
        return -1;
      }
      ch = state.src.charCodeAt(pos++);
      if (ch >= 48 && ch <= 57) {
        if (pos - start >= 10) {
          return -1;
        }
        continue;
      }
      if (ch === 41 || ch === 46) {
        break;
      }
      return -1;
    }
    if (pos < max) {
      ch = state.src.charCodeAt(pos);
      if (!isSpace(ch)) {
        return -1;
      }
    }
    return pos;
  }
  function markTightParagraphs(state, idx) {
    const level = state.level + 2;
    for (let i = idx + 2, l = state.tokens.length - 2; i < l; i++) {
      if (state.tokens[i].level === level && state.tokens[i].type === "paragraph_open") {
        state.tokens[i + 2].hidden = true;
        state.tokens[i].hidden = true;
        i += 2;
      }
    }
  }
  function list(state, startLine, endLine, silent) {
    let max, pos, start, token;
    let nextLine = startLine;
    let tight = true;
    if (state.sCount[nextLine] - state.blkIndent >= 4) {
      return false;
    }
    if (state.listIndent >= 0 && state.sCount[nextLine] - state.listIndent >= 4 && state.sCount[nextLine] < state.blkIndent) {
      return false;
    }
    let isTerminatingParagraph = false;
    if (silent && state.parentType === "paragraph") {
      if (state.sCount[nextLine] >= state.blkIndent) {
        isTerminatingParagraph = true;
      }
    }
    let isOrdered;
    let markerValue;
    let posAfterMarker;
    if ((posAfterMarker = skipOrderedListMarker(state, nextLine)) >= 0) {
      isOrdered = true;
      start = state.bMarks[nextLine] + state.tShift[nextLine];
      markerValue = Number(state.src.slice(start, posAfterMarker - 1));
      if (isTerminatingParagraph && markerValue !== 1) return false;
    } else if ((posAfterMarker = skipBulletListMarker(state, nextLine)) >= 0) {
      isOrdered = false;
    } else {
      return false;
    }
    if (isTerminatingParagraph) {
      if (state.skipSpaces(posAfterMarker) >= state.eMarks[nextLine]) return false;
    }
    if (silent) {
      return true;
    }
    const markerCharCode = state.src.charCodeAt(posAfterMarker - 1);
    const listTokIdx = state.tokens.length;
    if (isOrdered) {
      token = state.push("ordered_list_open", "ol", 1);
      if (markerValue !== 1) {
        token.attrs = [["start", markerValue]];
      }
    } else {
      token = state.push("bullet_list_open", "ul", 1);
    }
    const listLines = [nextLine, 0];
    token.map = listLines;
    token.markup = String.fromCharCode(markerCharCode);
    let prevEmptyEnd = false;
    const terminatorRules = state.md.block.ruler.getRules("list");
    const oldParentType = state.parentType;
    state.parentType = "list";
    while (nextLine < endLine) {
      pos = posAfterMarker;
      max = state.eMarks[nextLine];
      const initial = state.sCount[nextLine] + posAfterMarker - (state.bMarks[nextLine] + state.tShift[nextLine]);
      let offset = initial;
      while (pos < max) {
        const ch = state.src.charCodeAt(pos);
        if (ch === 9) {
          offset += 4 - (offset + state.bsCount[nextLine]) % 4;
        } else if (ch === 32) {
          offset++;
        } else {
          break;
        }
        pos++;
      }
      const contentStart = pos;
      let indentAfterMarker;
      if (contentStart >= max) {
        indentAfterMarker = 1;
      } else {
        indentAfterMarker = offset - initial;
      }
      if (indentAfterMarker > 4) {
        indentAfterMarker = 1;
      }
      const indent = initial + indentAfterMarker;
      token = state.push("list_item_open", "li", 1);
      token.markup = String.fromCharCode(markerCharCode);
      const itemLines = [nextLine, 0];
      token.map = itemLines;
      if (isOrdered) {
        token.info = state.src.slice(start, posAfterMarker - 1);
      }
      const oldTight = state.tight;
      const oldTShift = state.tShift[nextLine];
      const oldSCount = state.sCount[nextLine];
      const oldListIndent = state.listIndent;
      state.listIndent = state.blkIndent;
      state.blkIndent = indent;
      state.tight = true;
      state.tShift[nextLine] = contentStart - state.bMarks[nextLine];
      state.sCount[nextLine] = offset;
      if (contentStart >= max && state.isEmpty(nextLine + 1)) {
        state.line = Math.min(state.line + 2, endLine);
      } else {
        state.md.block.tokenize(state, nextLine, endLine, true);
      }
      if (!state.tight || prevEmptyEnd) {
        tight = false;
      }
      prevEmptyEnd = state.line - nextLine > 1 && state.isEmpty(state.line - 1);
      state.blkIndent = state.listIndent;
      state.listIndent = oldListIndent;
      state.tShift[nextLine] = oldTShift;
      state.sCount[nextLine] = oldSCount;
      state.tight = oldTight;
      token = state.push("list_item_close", "li", -1);
      token.markup = String.fromCharCode(markerCharCode);
      nextLine = state.line;
      itemLines[1] = nextLine;
      if (nextLine >= endLine) {
        break;
      }
      if (state.sCount[nextLine] < state.blkIndent) {
        break;
      }
      if (state.sCount[nextLine] - state.blkIndent >= 4) {
        break;
      }
      let terminate = false;
      for (let i = 0, l = terminatorRules.length; i < l; i++) {
        if (terminatorRules[i](state, nextLine, endLine, true)) {
          terminate = true;
          break;
        }
      }
      if (terminate) {
        break;
      }
      if (isOrdered) {
        posAfterMarker = skipOrderedListMarker(state, nextLine);
        if (posAfterMarker < 0) {
          break;
        }
        start = state.bMarks[nextLine] + state.tShift[nextLine];
      } else {
        posAfterMarker = skipBulletListMarker(state, nextLine);
        if (posAfterMarker < 0) {
          break;
        }
      }
      if (markerCharCode !== state.src.charCodeAt(posAfterMarker - 1)) {
        break;
      }
    }
    if (isOrdered) {
      token = state.push("ordered_list_close", "ol", -1);
    } else {
      token = state.push("bullet_list_close", "ul", -1);
    }
    token.markup = String.fromCharCode(markerCharCode);
    listLines[1] = nextLine;
    state.line = nextLine;
    state.parentType = oldParentType;
    if (tight) {
      markTightParagraphs(state, listTokIdx);
    }
    return true;
  }

  // ../node_modules/markdown-it/lib/rules_block/reference.mjs
  var MAX_LABEL_LENGTH = 999;
  function countCodePoints(str) {
    let length = str.length;
    for (let i = 0; i < str.length - 1; i++) {
      const high = str.charCodeAt(i);
      if (high < 55296 || high > 56319) {
        continue;
      }
      const low = str.charCodeAt(i + 1);
      if (low >= 56320 && low <= 57343) {
        length--;
        i++;
      }
    }
    return length;
  }
  function lineEnd(state, line3) {
    return Math.min(state.eMarks[line3] + 1, state.src.length);
  }
  function getNextLinePos(state, nextLine) {
    const endLine = state.lineMax;
    if (nextLine >= endLine || state.isEmpty(nextLine)) {
      return -1;
    }
    let isContinuation = false;
    if (state.sCount[nextLine] - state.blkIndent > 3) {
      isContinuation = true;
    }
    if (state.sCount[nextLine] < 0) {
      isContinuation = true;
    }
    if (!isContinuation) {
      const terminatorRules = state.md.block.ruler.getRules("reference");
      const oldParentType = state.parentType;
      state.parentType = "reference";
      let terminate = false;
      for (let i = 0, l = terminatorRules.length; i < l; i++) {
        if (terminatorRules[i](state, nextLine, endLine, true)) {
          terminate = true;
          break;
        }
      }
      state.parentType = oldParentType;
      if (terminate) {
        return -1;
      }
    }
    return state.bMarks[nextLine] + state.tShift[nextLine];
  }
  function reference(state, startLine, _endLine, silent) {
    const src = state.src;
    let pos = state.bMarks[startLine] + state.tShift[startLine];
    let nextLine = startLine + 1;
    if (state.sCount[startLine] - state.blkIndent >= 4) {
      return false;
    }
    if (src.charCodeAt(pos) !== 91) {
      return false;
    }
    let max = lineEnd(state, startLine);
    let rawLabel = "";
    let labelEnd = -1;
    let segmentStart = ++pos;
    while (pos < max) {
      if (rawLabel.length + pos - segmentStart > MAX_LABEL_LENGTH * 2) {
        return false;
      }
      let ch = src.charCodeAt(pos);
      if (ch === 91) {
        return false;
      }
      if (ch === 93) {
        labelEnd = pos;
        break;
      }
      if (ch === 92) {
        ch = src.charCodeAt(++pos);
      }
      if (ch === 10 && pos < max) {
        const nextPos = getNextLinePos(state, nextLine);
        if (nextPos < 0) {
          return false;
        }
        rawLabel += src.slice(segmentStart, max);
        pos = segmentStart = nextPos;
        max = lineEnd(state, nextLine++);
        continue;
      }
      pos++;
    }
    if (labelEnd < 0 || src.charCodeAt(labelEnd + 1) !== 58) {
      return false;
    }
    rawLabel += src.slice(segmentStart, labelEnd);
    if (rawLabel.length > MAX_LABEL_LENGTH && countCodePoints(rawLabel) > MAX_LABEL_LENGTH) {
      return false;
    }
    pos = labelEnd + 2;
    while (pos < max) {
      const ch = src.charCodeAt(pos);
      if (ch === 10) {
        const nextPos = getNextLinePos(state, nextLine);
        if (nextPos < 0) {
          break;
        }
        pos = nextPos;
        max = lineEnd(state, nextLine++);
      } else if (isSpace(ch)) {
        pos++;
      } else {
        break;
      }
    }
    const destRes = state.md.helpers.parseLinkDestination(src, pos, max);
    if (!destRes.ok) {
      return false;
    }
    const href = state.md.normalizeLink(destRes.str);
    if (!state.md.validateLink(href)) {
      return false;
    }
    pos = destRes.pos;
    const destEndPos = pos;
    const destEndMax = max;
    const destEndLineNo = nextLine;
    while (pos < max) {
      const ch = src.charCodeAt(pos);
      if (ch === 10) {
        const nextPos = getNextLinePos(state, nextLine);
        if (nextPos < 0) {
          break;
        }
        pos = nextPos;
        max = lineEnd(state, nextLine++);
      } else if (isSpace(ch)) {
        pos++;
      } else {
        break;
      }
    }
    const titleStart = pos;
    let titleRes = state.md.helpers.parseLinkTitle(src, pos, max);
    while (titleRes.can_continue) {
      const nextPos = getNextLinePos(state, nextLine);
      if (nextPos < 0) break;
      pos = nextPos;
      max = lineEnd(state, nextLine++);
      titleRes = state.md.helpers.parseLinkTitle(src, pos, max, titleRes);
    }
    let title;
    if (titleStart !== destEndPos && titleRes.ok) {
      title = titleRes.str;
      pos = titleRes.pos;
    } else {
      title = "";
      pos = destEndPos;
      max = destEndMax;
      nextLine = destEndLineNo;
    }
    while (pos < max) {
      const ch = src.charCodeAt(pos);
      if (!isSpace(ch)) {
        break;
      }
      pos++;
    }
    if (pos < max && src.charCodeAt(pos) !== 10) {
      if (title) {
        title = "";
        pos = destEndPos;
        max = destEndMax;
        nextLine = destEndLineNo;
        while (pos < max) {
          const ch = src.charCodeAt(pos);
          if (!isSpace(ch)) {
            break;
          }
          pos++;
        }
      }
    }
    if (pos < max && src.charCodeAt(pos) !== 10) {
      return false;
    }
    const label = normalizeReference(rawLabel);
    if (!label) {
      return false;
    }
    if (silent) {
      return true;
    }
    if (typeof state.env.references === "undefined") {
      state.env.references = {};
    }
    if (typeof state.env.references[label] === "undefined") {
      state.env.references[label] = { title, href };
    }
    state.line = nextLine;
    return true;
  }

  // ../node_modules/markdown-it/lib/common/html_blocks.mjs
  var html_blocks_default = [
    "address",
    "article",
    "aside",
    "base",
    "basefont",
    "blockquote",
    "body",
    "caption",
    "center",
    "col",
    "colgroup",
    "dd",
    "details",
    "dialog",
    "dir",
    "div",
    "dl",
    "dt",
    "fieldset",
    "figcaption",
    "figure",
    "footer",
    "form",
    "frame",
    "frameset",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "head",
    "header",
    "hr",
    "html",
    "iframe",
    "legend",
    "li",
    "link",
    "main",
    "menu",
    "menuitem",
    "nav",
    "noframes",
    "ol",
    "optgroup",
    "option",
    "p",
    "param",
    "search",
    "section",
    "summary",
    "table",
    "tbody",
    "td",
    "tfoot",
    "th",
    "thead",
    "title",
    "tr",
    "track",
    "ul"
  ];

  // ../node_modules/markdown-it/lib/common/html_re.mjs
  var attr_name = "[a-zA-Z_:][a-zA-Z0-9:._-]*";
  var unquoted = "[^\"'=<>`\\x00-\\x20]+";
  var single_quoted = "'[^']*'";
  var double_quoted = '"[^"]*"';
  var attr_value = "(?:" + unquoted + "|" + single_quoted + "|" + double_quoted + ")";
  var ws = "[ \\t\\n\\r]";
  var attribute = `(?:${ws}+${attr_name}(?:${ws}*=${ws}*${attr_value})?)`;
  var open_tag = `<[A-Za-z][A-Za-z0-9\\-]*${attribute}*${ws}*\\/?>`;
  var close_tag = `<\\/[A-Za-z][A-Za-z0-9\\-]*${ws}*>`;
  var comment = "<!---?>|<!--(?:[^-]|-[^-]|--[^>])*-->";
  var processing = "<[?][\\s\\S]*?[?]>";
  var declaration = "<![A-Za-z][^>]*>";
  var cdata = "<!\\[CDATA\\[[\\s\\S]*?\\]\\]>";
  var HTML_TAG_RE = new RegExp("^(?:" + open_tag + "|" + close_tag + "|" + comment + "|" + processing + "|" + declaration + "|" + cdata + ")");
  var HTML_OPEN_CLOSE_TAG_RE = new RegExp("^(?:" + open_tag + "|" + close_tag + ")");

  // ../node_modules/markdown-it/lib/rules_block/html_block.mjs
  var HTML_SEQUENCES = [
    [/^<(script|pre|style|textarea)(?=(\s|>|$))/i, /<\/(script|pre|style|textarea)>/i, true],
    [/^<!--/, /-->/, true],
    [/^<\?/, /\?>/, true],
    [/^<![A-Za-z]/, />/, true],
    [/^<!\[CDATA\[/, /\]\]>/, true],
    [new RegExp("^</?(" + html_blocks_default.join("|") + ")(?=(\\s|/?>|$))", "i"), /^$/, true],
    [new RegExp(HTML_OPEN_CLOSE_TAG_RE.source + "\\s*$"), /^$/, false]
  ];
  function html_block(state, startLine, endLine, silent) {
    let pos = state.bMarks[startLine] + state.tShift[startLine];
    let max = state.eMarks[startLine];
    if (state.sCount[startLine] - state.blkIndent >= 4) {
      return false;
    }
    if (!state.md.options.html) {
      return false;
    }
    if (state.src.charCodeAt(pos) !== 60) {
      return false;
    }
    let lineText = state.src.slice(pos, max);
    let i = 0;
    for (; i < HTML_SEQUENCES.length; i++) {
      if (HTML_SEQUENCES[i][0].test(lineText)) {
        break;
      }
    }
    if (i === HTML_SEQUENCES.length) {
      return false;
    }
    if (silent) {
      return HTML_SEQUENCES[i][2];
    }
    let nextLine = startLine + 1;
    const endsOnBlankLine = HTML_SEQUENCES[i][1].test("");
    if (!HTML_SEQUENCES[i][1].test(lineText)) {
      for (; nextLine < endLine; nextLine++) {
        if (state.sCount[nextLine] < state.blkIndent) {
          if (endsOnBlankLine || !state.isEmpty(nextLine)) {
            break;
          }
        }
        pos = state.bMarks[nextLine] + state.tShift[nextLine];
        max = state.eMarks[nextLine];
        lineText = state.src.slice(pos, max);
        if (HTML_SEQUENCES[i][1].test(lineText)) {
          if (lineText.length !== 0) {
            nextLine++;
          }
          break;
        }
      }
    }
    state.line = nextLine;
    const token = state.push("html_block", "", 0);
    token.map = [startLine, nextLine];
    token.content = state.getLines(startLine, nextLine, state.blkIndent, true);
    return true;
  }

  // ../node_modules/markdown-it/lib/rules_block/heading.mjs
  function heading(state, startLine, endLine, silent) {
    let pos = state.bMarks[startLine] + state.tShift[startLine];
    let max = state.eMarks[startLine];
    if (state.sCount[startLine] - state.blkIndent >= 4) {
      return false;
    }
    let ch = state.src.charCodeAt(pos);
    if (ch !== 35 || pos >= max) {
      return false;
    }
    let level = 1;
    ch = state.src.charCodeAt(++pos);
    while (ch === 35 && pos < max && level <= 6) {
      level++;
      ch = state.src.charCodeAt(++pos);
    }
    if (level > 6 || pos < max && !isSpace(ch)) {
      return false;
    }
    if (silent) {
      return true;
    }
    max = state.skipSpacesBack(max, pos);
    const tmp = state.skipCharsBack(max, 35, pos);
    if (tmp > pos && isSpace(state.src.charCodeAt(tmp - 1))) {
      max = tmp;
    }
    state.line = startLine + 1;
    const token_o = state.push("heading_open", "h" + String(level), 1);
    token_o.markup = "########".slice(0, level);
    token_o.map = [startLine, state.line];
    const token_i = state.push("inline", "", 0);
    token_i.content = asciiTrim(state.src.slice(pos, max));
    token_i.map = [startLine, state.line];
    token_i.children = [];
    const token_c = state.push("heading_close", "h" + String(level), -1);
    token_c.markup = "########".slice(0, level);
    return true;
  }

  // ../node_modules/markdown-it/lib/rules_block/lheading.mjs
  function lheading(state, startLine, endLine) {
    const terminatorRules = state.md.block.ruler.getRules("paragraph");
    if (state.sCount[startLine] - state.blkIndent >= 4) {
      return false;
    }
    const oldParentType = state.parentType;
    state.parentType = "paragraph";
    let level = 0;
    let marker;
    let nextLine = startLine + 1;
    for (; nextLine < endLine && !state.isEmpty(nextLine); nextLine++) {
      if (state.sCount[nextLine] - state.blkIndent > 3) {
        continue;
      }
      if (state.sCount[nextLine] >= state.blkIndent) {
        let pos = state.bMarks[nextLine] + state.tShift[nextLine];
        const max = state.eMarks[nextLine];
        if (pos < max) {
          marker = state.src.charCodeAt(pos);
          if (marker === 45 || marker === 61) {
            pos = state.skipChars(pos, marker);
            pos = state.skipSpaces(pos);
            if (pos >= max) {
              level = marker === 61 ? 1 : 2;
              break;
            }
          }
        }
      }
      if (state.sCount[nextLine] < 0) {
        continue;
      }
      let terminate = false;
      for (let i = 0, l = terminatorRules.length; i < l; i++) {
        if (terminatorRules[i](state, nextLine, endLine, true)) {
          terminate = true;
          break;
        }
      }
      if (terminate) {
        break;
      }
    }
    if (!level) {
      state.parentType = oldParentType;
      return false;
    }
    const content = asciiTrim(state.getLines(startLine, nextLine, state.blkIndent, false));
    state.line = nextLine + 1;
    const token_o = state.push("heading_open", "h" + String(level), 1);
    token_o.markup = String.fromCharCode(marker);
    token_o.map = [startLine, state.line];
    const token_i = state.push("inline", "", 0);
    token_i.content = content;
    token_i.map = [startLine, state.line - 1];
    token_i.children = [];
    const token_c = state.push("heading_close", "h" + String(level), -1);
    token_c.markup = String.fromCharCode(marker);
    state.parentType = oldParentType;
    return true;
  }

  // ../node_modules/markdown-it/lib/rules_block/paragraph.mjs
  function paragraph(state, startLine, endLine) {
    const terminatorRules = state.md.block.ruler.getRules("paragraph");
    const oldParentType = state.parentType;
    let nextLine = startLine + 1;
    state.parentType = "paragraph";
    for (; nextLine < endLine && !state.isEmpty(nextLine); nextLine++) {
      if (state.sCount[nextLine] - state.blkIndent > 3) {
        continue;
      }
      if (state.sCount[nextLine] < 0) {
        continue;
      }
      let terminate = false;
      for (let i = 0, l = terminatorRules.length; i < l; i++) {
        if (terminatorRules[i](state, nextLine, endLine, true)) {
          terminate = true;
          break;
        }
      }
      if (terminate) {
        break;
      }
    }
    const content = asciiTrim(state.getLines(startLine, nextLine, state.blkIndent, false));
    state.line = nextLine;
    const token_o = state.push("paragraph_open", "p", 1);
    token_o.map = [startLine, state.line];
    const token_i = state.push("inline", "", 0);
    token_i.content = content;
    token_i.map = [startLine, state.line];
    token_i.children = [];
    state.push("paragraph_close", "p", -1);
    state.parentType = oldParentType;
    return true;
  }

  // ../node_modules/markdown-it/lib/parser_block.mjs
  var _rules = [
    // First 2 params - rule name & source. Secondary array - list of rules,
    // which can be terminated by this one.
    ["table", table, ["paragraph", "reference"]],
    ["code", code],
    ["fence", fence, ["paragraph", "reference", "blockquote", "list"]],
    ["blockquote", blockquote, ["paragraph", "reference", "blockquote", "list"]],
    ["hr", hr, ["paragraph", "reference", "blockquote", "list"]],
    ["list", list, ["paragraph", "reference", "blockquote"]],
    ["reference", reference],
    ["html_block", html_block, ["paragraph", "reference", "blockquote"]],
    ["heading", heading, ["paragraph", "reference", "blockquote"]],
    ["lheading", lheading],
    ["paragraph", paragraph]
  ];
  function ParserBlock() {
    this.ruler = new ruler_default();
    for (let i = 0; i < _rules.length; i++) {
      this.ruler.push(_rules[i][0], _rules[i][1], { alt: (_rules[i][2] || []).slice() });
    }
  }
  ParserBlock.prototype.tokenize = function(state, startLine, endLine) {
    const rules = this.ruler.getRules("");
    const len = rules.length;
    const maxNesting = state.md.options.maxNesting;
    let line3 = startLine;
    let hasEmptyLines = false;
    while (line3 < endLine) {
      state.line = line3 = state.skipEmptyLines(line3);
      if (line3 >= endLine) {
        break;
      }
      if (state.sCount[line3] < state.blkIndent) {
        break;
      }
      if (state.level >= maxNesting) {
        state.line = endLine;
        break;
      }
      const prevLine = state.line;
      let ok = false;
      for (let i = 0; i < len; i++) {
        ok = rules[i](state, line3, endLine, false);
        if (ok) {
          if (prevLine >= state.line) {
            throw new Error("block rule didn't increment state.line");
          }
          break;
        }
      }
      if (!ok) throw new Error("none of the block rules matched");
      state.tight = !hasEmptyLines;
      if (state.isEmpty(state.line - 1)) {
        hasEmptyLines = true;
      }
      line3 = state.line;
      if (line3 < endLine && state.isEmpty(line3)) {
        hasEmptyLines = true;
        line3++;
        state.line = line3;
      }
    }
  };
  ParserBlock.prototype.parse = function(src, md, env, outTokens) {
    if (!src) {
      return;
    }
    const state = new this.State(src, md, env, outTokens);
    this.tokenize(state, state.line, state.lineMax);
  };
  ParserBlock.prototype.State = state_block_default;
  var parser_block_default = ParserBlock;

  // ../node_modules/markdown-it/lib/rules_inline/state_inline.mjs
  function StateInline(src, md, env, outTokens) {
    this.src = src;
    this.env = env;
    this.md = md;
    this.tokens = outTokens;
    this.tokens_meta = Array(outTokens.length);
    this.pos = 0;
    this.posMax = this.src.length;
    this.level = 0;
    this.pending = "";
    this.pendingLevel = 0;
    this.cache = {};
    this.delimiters = [];
    this._prev_delimiters = [];
    this.backticks = {};
    this.backticksScanned = false;
    this.skipHtmlSpecial = false;
    this.linkLevel = 0;
  }
  StateInline.prototype.pushPending = function() {
    const token = new token_default("text", "", 0);
    token.content = this.pending;
    token.level = this.pendingLevel;
    this.tokens.push(token);
    this.pending = "";
    return token;
  };
  StateInline.prototype.push = function(type, tag, nesting) {
    if (this.pending) {
      this.pushPending();
    }
    const token = new token_default(type, tag, nesting);
    let token_meta = null;
    if (nesting < 0) {
      this.level--;
      this.delimiters = this._prev_delimiters.pop();
    }
    token.level = this.level;
    if (nesting > 0) {
      this.level++;
      this._prev_delimiters.push(this.delimiters);
      this.delimiters = [];
      token_meta = { delimiters: this.delimiters };
    }
    this.pendingLevel = this.level;
    this.tokens.push(token);
    this.tokens_meta.push(token_meta);
    return token;
  };
  StateInline.prototype.scanDelims = function(start, canSplitWord) {
    const max = this.posMax;
    const marker = this.src.charCodeAt(start);
    let lastChar;
    if (start === 0) {
      lastChar = 32;
    } else if (start === 1) {
      lastChar = this.src.charCodeAt(0);
      if ((lastChar & 63488) === 55296) {
        lastChar = 65533;
      }
    } else {
      lastChar = this.src.charCodeAt(start - 1);
      if ((lastChar & 64512) === 56320) {
        const highSurr = this.src.charCodeAt(start - 2);
        lastChar = (highSurr & 64512) === 55296 ? 65536 + (highSurr - 55296 << 10) + (lastChar - 56320) : 65533;
      } else if ((lastChar & 64512) === 55296) {
        lastChar = 65533;
      }
    }
    let pos = start;
    while (pos < max && this.src.charCodeAt(pos) === marker) {
      pos++;
    }
    const count2 = pos - start;
    let nextChar = pos < max ? this.src.charCodeAt(pos) : 32;
    if ((nextChar & 64512) === 55296) {
      const lowSurr = this.src.charCodeAt(pos + 1);
      nextChar = (lowSurr & 64512) === 56320 ? 65536 + (nextChar - 55296 << 10) + (lowSurr - 56320) : 65533;
    } else if ((nextChar & 64512) === 56320) {
      nextChar = 65533;
    }
    const isLastPunctChar = isMdAsciiPunct(lastChar) || isPunctCharCode(lastChar);
    const isNextPunctChar = isMdAsciiPunct(nextChar) || isPunctCharCode(nextChar);
    const isLastWhiteSpace = isWhiteSpace(lastChar);
    const isNextWhiteSpace = isWhiteSpace(nextChar);
    const left_flanking = !isNextWhiteSpace && (!isNextPunctChar || isLastWhiteSpace || isLastPunctChar);
    const right_flanking = !isLastWhiteSpace && (!isLastPunctChar || isNextWhiteSpace || isNextPunctChar);
    const can_open = left_flanking && (canSplitWord || !right_flanking || isLastPunctChar);
    const can_close = right_flanking && (canSplitWord || !left_flanking || isNextPunctChar);
    return { can_open, can_close, length: count2 };
  };
  StateInline.prototype.Token = token_default;
  var state_inline_default = StateInline;

  // ../node_modules/markdown-it/lib/rules_inline/text.mjs
  function isTerminatorChar(ch) {
    switch (ch) {
      case 10:
      case 33:
      case 35:
      case 36:
      case 37:
      case 38:
      case 42:
      case 43:
      case 45:
      case 58:
      case 60:
      case 61:
      case 62:
      case 64:
      case 91:
      case 92:
      case 93:
      case 94:
      case 95:
      case 96:
      case 123:
      case 125:
      case 126:
        return true;
      default:
        return false;
    }
  }
  function text(state, silent) {
    let pos = state.pos;
    while (pos < state.posMax && !isTerminatorChar(state.src.charCodeAt(pos))) {
      pos++;
    }
    if (pos === state.pos) {
      return false;
    }
    if (!silent) {
      state.pending += state.src.slice(state.pos, pos);
    }
    state.pos = pos;
    return true;
  }

  // ../node_modules/markdown-it/lib/rules_inline/linkify.mjs
  function isAsciiAlpha(code2) {
    return code2 >= 65 && code2 <= 90 || code2 >= 97 && code2 <= 122;
  }
  function isSchemeChar(code2) {
    return code2 >= 65 && code2 <= 90 || code2 >= 97 && code2 <= 122 || code2 >= 48 && code2 <= 57 || code2 === 43 || code2 === 45 || code2 === 46;
  }
  function linkify(state, silent) {
    if (!state.md.options.linkify) return false;
    if (state.linkLevel > 0) return false;
    const pos = state.pos;
    const max = state.posMax;
    if (pos + 3 > max) return false;
    if (state.src.charCodeAt(pos) !== 58) return false;
    if (state.src.charCodeAt(pos + 1) !== 47) return false;
    if (state.src.charCodeAt(pos + 2) !== 47) return false;
    const protoMin = pos - Math.min(10, state.pending.length, pos);
    let protoStart = pos;
    while (protoStart > protoMin && isSchemeChar(state.src.charCodeAt(protoStart - 1))) {
      protoStart--;
    }
    if (protoStart === pos || !isAsciiAlpha(state.src.charCodeAt(protoStart))) return false;
    const protoLength = pos - protoStart;
    const link2 = state.md.linkify.matchAtStart(state.src.slice(protoStart));
    if (!link2) return false;
    let url = link2.url;
    if (url.length <= protoLength) return false;
    let urlEnd = url.length;
    while (urlEnd > 0 && url.charCodeAt(urlEnd - 1) === 42) {
      urlEnd--;
    }
    if (urlEnd !== url.length) {
      url = url.slice(0, urlEnd);
    }
    const fullUrl = state.md.normalizeLink(url);
    if (!state.md.validateLink(fullUrl)) return false;
    if (!silent) {
      state.pending = state.pending.slice(0, -protoLength);
      const token_o = state.push("link_open", "a", 1);
      token_o.attrs = [["href", fullUrl]];
      token_o.markup = "linkify";
      token_o.info = "auto";
      const token_t = state.push("text", "", 0);
      token_t.content = state.md.normalizeLinkText(url);
      const token_c = state.push("link_close", "a", -1);
      token_c.markup = "linkify";
      token_c.info = "auto";
    }
    state.pos += url.length - protoLength;
    return true;
  }

  // ../node_modules/markdown-it/lib/rules_inline/newline.mjs
  function newline(state, silent) {
    let pos = state.pos;
    if (state.src.charCodeAt(pos) !== 10) {
      return false;
    }
    const pmax = state.pending.length - 1;
    const max = state.posMax;
    if (!silent) {
      if (pmax >= 0 && state.pending.charCodeAt(pmax) === 32) {
        if (pmax >= 1 && state.pending.charCodeAt(pmax - 1) === 32) {
          let ws2 = pmax - 1;
          while (ws2 >= 1 && state.pending.charCodeAt(ws2 - 1) === 32) ws2--;
          state.pending = state.pending.slice(0, ws2);
          state.push("hardbreak", "br", 0);
        } else {
          state.pending = state.pending.slice(0, -1);
          state.push("softbreak", "br", 0);
        }
      } else {
        state.push("softbreak", "br", 0);
      }
    }
    pos++;
    while (pos < max && isSpace(state.src.charCodeAt(pos))) {
      pos++;
    }
    state.pos = pos;
    return true;
  }

  // ../node_modules/markdown-it/lib/rules_inline/escape.mjs
  var ESCAPED = [];
  for (let i = 0; i < 256; i++) {
    ESCAPED.push(0);
  }
  "\\!\"#$%&'()*+,./:;<=>?@[]^_`{|}~-".split("").forEach(function(ch) {
    ESCAPED[ch.charCodeAt(0)] = 1;
  });
  function escape(state, silent) {
    let pos = state.pos;
    const max = state.posMax;
    if (state.src.charCodeAt(pos) !== 92) return false;
    pos++;
    if (pos >= max) return false;
    let ch1 = state.src.charCodeAt(pos);
    if (ch1 === 10) {
      if (!silent) {
        state.push("hardbreak", "br", 0);
      }
      pos++;
      while (pos < max) {
        ch1 = state.src.charCodeAt(pos);
        if (!isSpace(ch1)) break;
        pos++;
      }
      state.pos = pos;
      return true;
    }
    if (ch1 === 32) {
      if (!silent) {
        const token = state.push("text_special", "", 0);
        token.content = "\\";
        token.markup = "\\";
        token.info = "escape";
      }
      state.pos = pos;
      return true;
    }
    let escapedStr = state.src[pos];
    if (ch1 >= 55296 && ch1 <= 56319 && pos + 1 < max) {
      const ch2 = state.src.charCodeAt(pos + 1);
      if (ch2 >= 56320 && ch2 <= 57343) {
        escapedStr += state.src[pos + 1];
        pos++;
      }
    }
    const origStr = "\\" + escapedStr;
    if (!silent) {
      const token = state.push("text_special", "", 0);
      if (ch1 < 256 && ESCAPED[ch1] !== 0) {
        token.content = escapedStr;
      } else {
        token.content = origStr;
      }
      token.markup = origStr;
      token.info = "escape";
    }
    state.pos = pos + 1;
    return true;
  }

  // ../node_modules/markdown-it/lib/rules_inline/backticks.mjs
  function backtick(state, silent) {
    let pos = state.pos;
    const ch = state.src.charCodeAt(pos);
    if (ch !== 96) {
      return false;
    }
    const start = pos;
    pos++;
    const max = state.posMax;
    while (pos < max && state.src.charCodeAt(pos) === 96) {
      pos++;
    }
    const marker = state.src.slice(start, pos);
    const openerLength = marker.length;
    if (state.backticksScanned && (state.backticks[openerLength] || 0) <= start) {
      if (!silent) state.pending += marker;
      state.pos += openerLength;
      return true;
    }
    let matchEnd = pos;
    let matchStart;
    while ((matchStart = state.src.indexOf("`", matchEnd)) !== -1) {
      matchEnd = matchStart + 1;
      while (matchEnd < max && state.src.charCodeAt(matchEnd) === 96) {
        matchEnd++;
      }
      const closerLength = matchEnd - matchStart;
      if (closerLength === openerLength) {
        if (!silent) {
          const token = state.push("code_inline", "code", 0);
          token.markup = marker;
          token.content = state.src.slice(pos, matchStart).replace(/\n/g, " ").replace(/^ (.+) $/, "$1");
        }
        state.pos = matchEnd;
        return true;
      }
      state.backticks[closerLength] = matchStart;
    }
    state.backticksScanned = true;
    if (!silent) state.pending += marker;
    state.pos += openerLength;
    return true;
  }

  // ../node_modules/markdown-it/lib/rules_inline/strikethrough.mjs
  function strikethrough_tokenize(state, silent) {
    const start = state.pos;
    const marker = state.src.charCodeAt(start);
    if (silent) {
      return false;
    }
    if (marker !== 126) {
      return false;
    }
    const scanned = state.scanDelims(state.pos, true);
    let len = scanned.length;
    const ch = String.fromCharCode(marker);
    if (len < 2) {
      return false;
    }
    let token;
    if (len % 2) {
      token = state.push("text", "", 0);
      token.content = ch;
      len--;
    }
    for (let i = 0; i < len; i += 2) {
      token = state.push("text", "", 0);
      token.content = ch + ch;
      state.delimiters.push({
        marker,
        length: 0,
        // disable "rule of 3" length checks meant for emphasis
        token: state.tokens.length - 1,
        end: -1,
        open: scanned.can_open,
        close: scanned.can_close
      });
    }
    state.pos += scanned.length;
    return true;
  }
  function postProcess(state, delimiters) {
    let token;
    const loneMarkers = [];
    const max = delimiters.length;
    for (let i = 0; i < max; i++) {
      const startDelim = delimiters[i];
      if (startDelim.marker !== 126) {
        continue;
      }
      if (startDelim.end === -1) {
        continue;
      }
      const endDelim = delimiters[startDelim.end];
      token = state.tokens[startDelim.token];
      token.type = "s_open";
      token.tag = "s";
      token.nesting = 1;
      token.markup = "~~";
      token.content = "";
      token = state.tokens[endDelim.token];
      token.type = "s_close";
      token.tag = "s";
      token.nesting = -1;
      token.markup = "~~";
      token.content = "";
      if (state.tokens[endDelim.token - 1].type === "text" && state.tokens[endDelim.token - 1].content === "~") {
        loneMarkers.push(endDelim.token - 1);
      }
    }
    while (loneMarkers.length) {
      const i = loneMarkers.pop();
      let j = i + 1;
      while (j < state.tokens.length && state.tokens[j].type === "s_close") {
        j++;
      }
      j--;
      if (i !== j) {
        token = state.tokens[j];
        state.tokens[j] = state.tokens[i];
        state.tokens[i] = token;
      }
    }
  }
  function strikethrough_postProcess(state) {
    const tokens_meta = state.tokens_meta;
    const max = state.tokens_meta.length;
    postProcess(state, state.delimiters);
    for (let curr = 0; curr < max; curr++) {
      if (tokens_meta[curr] && tokens_meta[curr].delimiters) {
        postProcess(state, tokens_meta[curr].delimiters);
      }
    }
  }
  var strikethrough_default = {
    tokenize: strikethrough_tokenize,
    postProcess: strikethrough_postProcess
  };

  // ../node_modules/markdown-it/lib/rules_inline/emphasis.mjs
  function emphasis_tokenize(state, silent) {
    const start = state.pos;
    const marker = state.src.charCodeAt(start);
    if (silent) {
      return false;
    }
    if (marker !== 95 && marker !== 42) {
      return false;
    }
    const scanned = state.scanDelims(state.pos, marker === 42);
    for (let i = 0; i < scanned.length; i++) {
      const token = state.push("text", "", 0);
      token.content = String.fromCharCode(marker);
      state.delimiters.push({
        // Char code of the starting marker (number).
        //
        marker,
        // Total length of these series of delimiters.
        //
        length: scanned.length,
        // A position of the token this delimiter corresponds to.
        //
        token: state.tokens.length - 1,
        // If this delimiter is matched as a valid opener, `end` will be
        // equal to its position, otherwise it's `-1`.
        //
        end: -1,
        // Boolean flags that determine if this delimiter could open or close
        // an emphasis.
        //
        open: scanned.can_open,
        close: scanned.can_close
      });
    }
    state.pos += scanned.length;
    return true;
  }
  function postProcess2(state, delimiters) {
    const max = delimiters.length;
    for (let i = max - 1; i >= 0; i--) {
      const startDelim = delimiters[i];
      if (startDelim.marker !== 95 && startDelim.marker !== 42) {
        continue;
      }
      if (startDelim.end === -1) {
        continue;
      }
      const endDelim = delimiters[startDelim.end];
      const isStrong = i > 0 && delimiters[i - 1].end === startDelim.end + 1 && // check that first two markers match and adjacent
      delimiters[i - 1].marker === startDelim.marker && delimiters[i - 1].token === startDelim.token - 1 && // check that last two markers are adjacent (we can safely assume they match)
      delimiters[startDelim.end + 1].token === endDelim.token + 1;
      const ch = String.fromCharCode(startDelim.marker);
      const token_o = state.tokens[startDelim.token];
      token_o.type = isStrong ? "strong_open" : "em_open";
      token_o.tag = isStrong ? "strong" : "em";
      token_o.nesting = 1;
      token_o.markup = isStrong ? ch + ch : ch;
      token_o.content = "";
      const token_c = state.tokens[endDelim.token];
      token_c.type = isStrong ? "strong_close" : "em_close";
      token_c.tag = isStrong ? "strong" : "em";
      token_c.nesting = -1;
      token_c.markup = isStrong ? ch + ch : ch;
      token_c.content = "";
      if (isStrong) {
        state.tokens[delimiters[i - 1].token].content = "";
        state.tokens[delimiters[startDelim.end + 1].token].content = "";
        i--;
      }
    }
  }
  function emphasis_post_process(state) {
    const tokens_meta = state.tokens_meta;
    const max = state.tokens_meta.length;
    postProcess2(state, state.delimiters);
    for (let curr = 0; curr < max; curr++) {
      if (tokens_meta[curr] && tokens_meta[curr].delimiters) {
        postProcess2(state, tokens_meta[curr].delimiters);
      }
    }
  }
  var emphasis_default = {
    tokenize: emphasis_tokenize,
    postProcess: emphasis_post_process
  };

  // ../node_modules/markdown-it/lib/rules_inline/link.mjs
  function link(state, silent) {
    let code2, label, res, ref;
    let href = "";
    let title = "";
    let start = state.pos;
    let parseReference = true;
    if (state.src.charCodeAt(state.pos) !== 91) {
      return false;
    }
    const oldPos = state.pos;
    const max = state.posMax;
    const labelStart = state.pos + 1;
    const labelEnd = state.md.helpers.parseLinkLabel(state, state.pos, true);
    if (labelEnd < 0) {
      return false;
    }
    let pos = labelEnd + 1;
    if (pos < max && state.src.charCodeAt(pos) === 40) {
      parseReference = false;
      pos++;
      for (; pos < max; pos++) {
        code2 = state.src.charCodeAt(pos);
        if (!isSpace(code2) && code2 !== 10) {
          break;
        }
      }
      if (pos >= max) {
        return false;
      }
      start = pos;
      res = state.md.helpers.parseLinkDestination(state.src, pos, state.posMax);
      if (res.ok) {
        href = state.md.normalizeLink(res.str);
        if (state.md.validateLink(href)) {
          pos = res.pos;
        } else {
          href = "";
        }
        start = pos;
        for (; pos < max; pos++) {
          code2 = state.src.charCodeAt(pos);
          if (!isSpace(code2) && code2 !== 10) {
            break;
          }
        }
        res = state.md.helpers.parseLinkTitle(state.src, pos, state.posMax);
        if (pos < max && start !== pos && res.ok) {
          title = res.str;
          pos = res.pos;
          for (; pos < max; pos++) {
            code2 = state.src.charCodeAt(pos);
            if (!isSpace(code2) && code2 !== 10) {
              break;
            }
          }
        }
      }
      if (pos >= max || state.src.charCodeAt(pos) !== 41) {
        parseReference = true;
      }
      pos++;
    }
    if (parseReference) {
      if (typeof state.env.references === "undefined") {
        return false;
      }
      if (pos < max && state.src.charCodeAt(pos) === 91) {
        start = pos + 1;
        pos = state.md.helpers.parseLinkLabel(state, pos);
        if (pos >= 0) {
          label = state.src.slice(start, pos++);
        } else {
          pos = labelEnd + 1;
        }
      } else {
        pos = labelEnd + 1;
      }
      if (!label) {
        label = state.src.slice(labelStart, labelEnd);
      }
      ref = state.env.references[normalizeReference(label)];
      if (!ref) {
        state.pos = oldPos;
        return false;
      }
      href = ref.href;
      title = ref.title;
      if (state.env.referenceBudget !== void 0) {
        const cost = href.length + (title?.length ?? 0);
        if (cost > state.env.referenceBudget) {
          state.pos = oldPos;
          return false;
        }
        if (!silent) {
          state.env.referenceBudget -= cost;
        }
      }
    }
    if (!silent) {
      state.pos = labelStart;
      state.posMax = labelEnd;
      const token_o = state.push("link_open", "a", 1);
      const attrs = [["href", href]];
      token_o.attrs = attrs;
      if (title) {
        attrs.push(["title", title]);
      }
      state.linkLevel++;
      state.md.inline.tokenize(state);
      state.linkLevel--;
      state.push("link_close", "a", -1);
    }
    state.pos = pos;
    state.posMax = max;
    return true;
  }

  // ../node_modules/markdown-it/lib/rules_inline/image.mjs
  function image(state, silent) {
    let code2, content, label, pos, ref, res, title, start;
    let href = "";
    const oldPos = state.pos;
    const max = state.posMax;
    if (state.src.charCodeAt(state.pos) !== 33) {
      return false;
    }
    if (state.src.charCodeAt(state.pos + 1) !== 91) {
      return false;
    }
    const labelStart = state.pos + 2;
    const labelEnd = state.md.helpers.parseLinkLabel(state, state.pos + 1, false);
    if (labelEnd < 0) {
      return false;
    }
    pos = labelEnd + 1;
    if (pos < max && state.src.charCodeAt(pos) === 40) {
      pos++;
      for (; pos < max; pos++) {
        code2 = state.src.charCodeAt(pos);
        if (!isSpace(code2) && code2 !== 10) {
          break;
        }
      }
      if (pos >= max) {
        return false;
      }
      start = pos;
      res = state.md.helpers.parseLinkDestination(state.src, pos, state.posMax);
      if (res.ok) {
        href = state.md.normalizeLink(res.str);
        if (state.md.validateLink(href)) {
          pos = res.pos;
        } else {
          href = "";
        }
      }
      start = pos;
      for (; pos < max; pos++) {
        code2 = state.src.charCodeAt(pos);
        if (!isSpace(code2) && code2 !== 10) {
          break;
        }
      }
      res = state.md.helpers.parseLinkTitle(state.src, pos, state.posMax);
      if (pos < max && start !== pos && res.ok) {
        title = res.str;
        pos = res.pos;
        for (; pos < max; pos++) {
          code2 = state.src.charCodeAt(pos);
          if (!isSpace(code2) && code2 !== 10) {
            break;
          }
        }
      } else {
        title = "";
      }
      if (pos >= max || state.src.charCodeAt(pos) !== 41) {
        state.pos = oldPos;
        return false;
      }
      pos++;
    } else {
      if (typeof state.env.references === "undefined") {
        return false;
      }
      if (pos < max && state.src.charCodeAt(pos) === 91) {
        start = pos + 1;
        pos = state.md.helpers.parseLinkLabel(state, pos);
        if (pos >= 0) {
          label = state.src.slice(start, pos++);
        } else {
          pos = labelEnd + 1;
        }
      } else {
        pos = labelEnd + 1;
      }
      if (!label) {
        label = state.src.slice(labelStart, labelEnd);
      }
      ref = state.env.references[normalizeReference(label)];
      if (!ref) {
        state.pos = oldPos;
        return false;
      }
      href = ref.href;
      title = ref.title;
      if (state.env.referenceBudget !== void 0) {
        const cost = href.length + (title?.length ?? 0);
        if (cost > state.env.referenceBudget) {
          state.pos = oldPos;
          return false;
        }
        if (!silent) {
          state.env.referenceBudget -= cost;
        }
      }
    }
    if (!silent) {
      content = state.src.slice(labelStart, labelEnd);
      const tokens = [];
      state.md.inline.parse(
        content,
        state.md,
        state.env,
        tokens
      );
      const token = state.push("image", "img", 0);
      const attrs = [["src", href], ["alt", ""]];
      token.attrs = attrs;
      token.children = tokens;
      token.content = content;
      if (title) {
        attrs.push(["title", title]);
      }
    }
    state.pos = pos;
    state.posMax = max;
    return true;
  }

  // ../node_modules/markdown-it/lib/rules_inline/autolink.mjs
  var EMAIL_RE = /^([a-zA-Z0-9.!#$%&'*+/=?^_`{|}~-]+@[a-zA-Z0-9](?:[a-zA-Z0-9-]{0,61}[a-zA-Z0-9])?(?:\.[a-zA-Z0-9](?:[a-zA-Z0-9-]{0,61}[a-zA-Z0-9])?)*)$/;
  var AUTOLINK_RE = /^([a-zA-Z][a-zA-Z0-9+.-]{1,31}):([^<>\x00-\x20]*)$/;
  function autolink(state, silent) {
    let pos = state.pos;
    if (state.src.charCodeAt(pos) !== 60) {
      return false;
    }
    const start = state.pos;
    const max = state.posMax;
    for (; ; ) {
      if (++pos >= max) return false;
      const ch = state.src.charCodeAt(pos);
      if (ch === 60) return false;
      if (ch === 62) break;
    }
    const url = state.src.slice(start + 1, pos);
    if (AUTOLINK_RE.test(url)) {
      const fullUrl = state.md.normalizeLink(url);
      if (!state.md.validateLink(fullUrl)) {
        return false;
      }
      if (!silent) {
        const token_o = state.push("link_open", "a", 1);
        token_o.attrs = [["href", fullUrl]];
        token_o.markup = "autolink";
        token_o.info = "auto";
        const token_t = state.push("text", "", 0);
        token_t.content = state.md.normalizeLinkText(url);
        const token_c = state.push("link_close", "a", -1);
        token_c.markup = "autolink";
        token_c.info = "auto";
      }
      state.pos += url.length + 2;
      return true;
    }
    if (EMAIL_RE.test(url)) {
      const fullUrl = state.md.normalizeLink("mailto:" + url);
      if (!state.md.validateLink(fullUrl)) {
        return false;
      }
      if (!silent) {
        const token_o = state.push("link_open", "a", 1);
        token_o.attrs = [["href", fullUrl]];
        token_o.markup = "autolink";
        token_o.info = "auto";
        const token_t = state.push("text", "", 0);
        token_t.content = state.md.normalizeLinkText(url);
        const token_c = state.push("link_close", "a", -1);
        token_c.markup = "autolink";
        token_c.info = "auto";
      }
      state.pos += url.length + 2;
      return true;
    }
    return false;
  }

  // ../node_modules/markdown-it/lib/rules_inline/html_inline.mjs
  function isLinkOpen(str) {
    return /^<a[>\s]/i.test(str);
  }
  function isLinkClose(str) {
    return /^<\/a\s*>/i.test(str);
  }
  function isLetter(ch) {
    const lc = ch | 32;
    return lc >= 97 && lc <= 122;
  }
  function scanSpecial(state, pos) {
    const src = state.src;
    let start;
    let terminator;
    if (src.startsWith("<!--", pos)) {
      if (src.startsWith(">", pos + 4)) {
        return pos + 5;
      }
      if (src.startsWith("->", pos + 4)) {
        return pos + 6;
      }
      start = pos + 4;
      terminator = "-->";
    } else if (src.startsWith("<![CDATA[", pos)) {
      start = pos + 9;
      terminator = "]]>";
    } else if (src.charCodeAt(pos + 1) === 63) {
      start = pos + 2;
      terminator = "?>";
    } else if (isLetter(src.charCodeAt(pos + 2))) {
      start = pos + 3;
      terminator = ">";
    } else {
      return -1;
    }
    if (state.skipHtmlSpecial) {
      return -1;
    }
    const end = src.indexOf(terminator, start);
    if (end < 0) {
      state.skipHtmlSpecial = true;
      return -1;
    }
    return end + terminator.length;
  }
  function html_inline(state, silent) {
    if (!state.md.options.html) {
      return false;
    }
    const max = state.posMax;
    const pos = state.pos;
    if (state.src.charCodeAt(pos) !== 60 || pos + 2 >= max) {
      return false;
    }
    let end;
    const ch = state.src.charCodeAt(pos + 1);
    if (ch === 33 || ch === 63) {
      end = scanSpecial(state, pos);
    } else if (ch === 47 || isLetter(ch)) {
      const match = state.src.slice(pos).match(HTML_OPEN_CLOSE_TAG_RE);
      end = match ? pos + match[0].length : -1;
    } else {
      return false;
    }
    if (end < 0) {
      return false;
    }
    if (!silent) {
      const token = state.push("html_inline", "", 0);
      token.content = state.src.slice(pos, end);
      if (isLinkOpen(token.content)) state.linkLevel++;
      if (isLinkClose(token.content)) state.linkLevel--;
    }
    state.pos = end;
    return true;
  }

  // ../node_modules/markdown-it/lib/rules_inline/entity.mjs
  var DIGITAL_RE = /^&#((?:x[a-f0-9]{1,6}|[0-9]{1,7}));/i;
  var NAMED_RE = /^&([a-z][a-z0-9]{1,31});/i;
  function entity2(state, silent) {
    const pos = state.pos;
    const max = state.posMax;
    if (state.src.charCodeAt(pos) !== 38) return false;
    if (pos + 1 >= max) return false;
    const ch = state.src.charCodeAt(pos + 1);
    if (ch === 35) {
      const match = state.src.slice(pos).match(DIGITAL_RE);
      if (match) {
        if (!silent) {
          const code2 = match[1][0].toLowerCase() === "x" ? parseInt(match[1].slice(1), 16) : parseInt(match[1], 10);
          const token = state.push("text_special", "", 0);
          token.content = isValidEntityCode(code2) ? fromCodePoint(code2) : fromCodePoint(65533);
          token.markup = match[0];
          token.info = "entity";
        }
        state.pos += match[0].length;
        return true;
      }
    } else {
      const match = state.src.slice(pos).match(NAMED_RE);
      if (match) {
        const decoded = decodeHTMLStrict(match[0]);
        if (decoded !== match[0]) {
          if (!silent) {
            const token = state.push("text_special", "", 0);
            token.content = decoded;
            token.markup = match[0];
            token.info = "entity";
          }
          state.pos += match[0].length;
          return true;
        }
      }
    }
    return false;
  }

  // ../node_modules/markdown-it/lib/rules_inline/balance_pairs.mjs
  function processDelimiters(delimiters) {
    const openersBottom = {};
    const max = delimiters.length;
    if (!max) return;
    let headerIdx = 0;
    let lastTokenIdx = -2;
    const jumps = [];
    for (let closerIdx = 0; closerIdx < max; closerIdx++) {
      const closer = delimiters[closerIdx];
      jumps.push(0);
      if (delimiters[headerIdx].marker !== closer.marker || lastTokenIdx !== closer.token - 1) {
        headerIdx = closerIdx;
      }
      lastTokenIdx = closer.token;
      closer.length = closer.length || 0;
      if (!closer.close) continue;
      if (!openersBottom.hasOwnProperty(closer.marker)) {
        openersBottom[closer.marker] = [-1, -1, -1, -1, -1, -1];
      }
      const minOpenerIdx = openersBottom[closer.marker][(closer.open ? 3 : 0) + closer.length % 3];
      let openerIdx = headerIdx - jumps[headerIdx] - 1;
      let newMinOpenerIdx = openerIdx;
      for (; openerIdx > minOpenerIdx; openerIdx -= jumps[openerIdx] + 1) {
        const opener = delimiters[openerIdx];
        if (opener.marker !== closer.marker) continue;
        if (opener.open && opener.end < 0) {
          let isOddMatch = false;
          if (opener.close || closer.open) {
            if ((opener.length + closer.length) % 3 === 0) {
              if (opener.length % 3 !== 0 || closer.length % 3 !== 0) {
                isOddMatch = true;
              }
            }
          }
          if (!isOddMatch) {
            const lastJump = openerIdx > 0 && !delimiters[openerIdx - 1].open ? jumps[openerIdx - 1] + 1 : 0;
            jumps[closerIdx] = closerIdx - openerIdx + lastJump;
            jumps[openerIdx] = lastJump;
            closer.open = false;
            opener.end = closerIdx;
            opener.close = false;
            newMinOpenerIdx = -1;
            lastTokenIdx = -2;
            break;
          }
        }
      }
      if (newMinOpenerIdx !== -1) {
        openersBottom[closer.marker][(closer.open ? 3 : 0) + (closer.length || 0) % 3] = newMinOpenerIdx;
      }
    }
  }
  function link_pairs(state) {
    const tokens_meta = state.tokens_meta;
    const max = state.tokens_meta.length;
    processDelimiters(state.delimiters);
    for (let curr = 0; curr < max; curr++) {
      if (tokens_meta[curr] && tokens_meta[curr].delimiters) {
        processDelimiters(tokens_meta[curr].delimiters);
      }
    }
  }

  // ../node_modules/markdown-it/lib/rules_inline/fragments_join.mjs
  function fragments_join(state) {
    let curr, last;
    let level = 0;
    const tokens = state.tokens;
    const max = state.tokens.length;
    for (curr = last = 0; curr < max; curr++) {
      if (tokens[curr].nesting < 0) level--;
      tokens[curr].level = level;
      if (tokens[curr].nesting > 0) level++;
      if (tokens[curr].type === "text" && curr + 1 < max && tokens[curr + 1].type === "text") {
        tokens[curr + 1].content = tokens[curr].content + tokens[curr + 1].content;
      } else {
        if (curr !== last) {
          tokens[last] = tokens[curr];
        }
        last++;
      }
    }
    if (curr !== last) {
      tokens.length = last;
    }
  }

  // ../node_modules/markdown-it/lib/parser_inline.mjs
  var _rules2 = [
    ["text", text],
    ["linkify", linkify],
    ["newline", newline],
    ["escape", escape],
    ["backticks", backtick],
    ["strikethrough", strikethrough_default.tokenize],
    ["emphasis", emphasis_default.tokenize],
    ["link", link],
    ["image", image],
    ["autolink", autolink],
    ["html_inline", html_inline],
    ["entity", entity2]
  ];
  var _rules22 = [
    ["balance_pairs", link_pairs],
    ["strikethrough", strikethrough_default.postProcess],
    ["emphasis", emphasis_default.postProcess],
    // rules for pairs separate '**' into its own text tokens, which may be left unused,
    // rule below merges unused segments back with the rest of the text
    ["fragments_join", fragments_join]
  ];
  function ParserInline() {
    this.ruler = new ruler_default();
    for (let i = 0; i < _rules2.length; i++) {
      this.ruler.push(_rules2[i][0], _rules2[i][1]);
    }
    this.ruler2 = new ruler_default();
    for (let i = 0; i < _rules22.length; i++) {
      this.ruler2.push(_rules22[i][0], _rules22[i][1]);
    }
  }
  ParserInline.prototype.skipToken = function(state) {
    const pos = state.pos;
    const rules = this.ruler.getRules("");
    const len = rules.length;
    const maxNesting = state.md.options.maxNesting;
    const cache = state.cache;
    if (typeof cache[pos] !== "undefined") {
      state.pos = cache[pos];
      return;
    }
    let ok = false;
    if (state.level < maxNesting) {
      for (let i = 0; i < len; i++) {
        state.level++;
        ok = rules[i](state, true);
        state.level--;
        if (ok) {
          if (pos >= state.pos) {
            throw new Error("inline rule didn't increment state.pos");
          }
          break;
        }
      }
    } else {
      state.pos = state.posMax;
    }
    if (!ok) {
      state.pos++;
    }
    cache[pos] = state.pos;
  };
  ParserInline.prototype.tokenize = function(state) {
    const rules = this.ruler.getRules("");
    const len = rules.length;
    const end = state.posMax;
    const maxNesting = state.md.options.maxNesting;
    while (state.pos < end) {
      const prevPos = state.pos;
      let ok = false;
      if (state.level < maxNesting) {
        for (let i = 0; i < len; i++) {
          ok = rules[i](state, false);
          if (ok) {
            if (prevPos >= state.pos) {
              throw new Error("inline rule didn't increment state.pos");
            }
            break;
          }
        }
      }
      if (ok) {
        if (state.pos >= end) {
          break;
        }
        continue;
      }
      state.pending += state.src[state.pos++];
    }
    if (state.pending) {
      state.pushPending();
    }
  };
  ParserInline.prototype.parse = function(str, md, env, outTokens) {
    const state = new this.State(str, md, env, outTokens);
    this.tokenize(state);
    const rules = this.ruler2.getRules("");
    const len = rules.length;
    for (let i = 0; i < len; i++) {
      rules[i](state);
    }
  };
  ParserInline.prototype.State = state_inline_default;
  var parser_inline_default = ParserInline;

  // card/view/markdown/parser.ts
  var MAX_NESTING = 20;
  var MAX_LAZY_LINES = 50;
  function destinationAsWritten(source, start, max) {
    const found = parseLinkDestination(source, start, max);
    return { ...found, str: found.ok ? source.slice(start, found.pos).replace(/^<(.*)>$/, "$1") : "" };
  }
  function newParser() {
    const [block, inline] = [new parser_block_default(), new parser_inline_default()];
    const endsLookAhead = { alt: ["blockquote"] };
    block.ruler.push(
      "lazy_limit",
      (state, line3) => state.parentType === "blockquote" && line3 - state.line > MAX_LAZY_LINES,
      endsLookAhead
    );
    inline.ruler.disable("entity");
    const unchanged = (url) => url;
    const partsInUse = {
      block,
      inline,
      options: { maxNesting: MAX_NESTING },
      helpers: { parseLinkLabel, parseLinkTitle, parseLinkDestination: destinationAsWritten },
      normalizeLink: unchanged,
      normalizeLinkText: unchanged,
      validateLink: () => true
    };
    return partsInUse;
  }
  function wrapRule(ruler, spare, name, wrap) {
    spare.enableOnly(name);
    for (const rule of spare.getRules("")) ruler.at(name, wrap(rule));
  }
  function lazily(make) {
    let made;
    return () => made ??= make();
  }

  // card/view/markdown/blocks.ts
  var KINDS = {
    paragraph_open: "text",
    heading_open: "text",
    hr: "text",
    fence: "fence",
    code_block: "indented",
    table_open: "table",
    definition: "definition",
    formula: "formula"
  };
  var StateWithoutCells = class extends state_block_default {
    unkept;
    push(type, tag, nesting) {
      if (tag !== "td" && type !== "inline") return super.push(type, tag, nesting);
      return this.unkept ??= new this.Token("", "", 0);
    }
  };
  var parser = lazily(() => {
    const md = newParser();
    md.block.State = StateWithoutCells;
    md.block.ruler.before("table", "place", (state, line3) => {
      const offset = (state.bMarks[line3] ?? 0) + (state.tShift[line3] ?? 0);
      state.push("place", "", 0).meta = { offset, column: state.blkIndent };
      return false;
    });
    md.block.ruler.after("place", "formula", formulaBlock, { alt: ["paragraph"] });
    wrapRule(md.block.ruler, newParser().block.ruler, "reference", (rule) => (state, line3, ...rest) => {
      if (!rule(state, line3, ...rest)) return false;
      state.push("definition", "", 0).map = [line3, state.line];
      return true;
    });
    return md;
  });
  var TOP = { opening: "", indent: "", column: 0 };
  function inside(outer, token, next) {
    if (token.type === "blockquote_open")
      return { opening: `${outer.opening}> `, indent: `${outer.indent}> `, column: 0 };
    const { column } = next?.type === "place" ? next.meta : outer;
    const [marker, width] = [token.info + token.markup, column - outer.column];
    const opening2 = marker.padEnd(Math.min(width, marker.length + 4)).padStart(width);
    return { opening: outer.opening + opening2, indent: outer.indent + " ".repeat(width), column };
  }
  function outlineOf(markdown2) {
    const [md, tokens] = [parser(), []];
    const { references } = { references: {} };
    md.block.parse(markdown2.replaceAll("\r", " "), md, { references }, tokens);
    const lineStarts = [0, ...Array.from(markdown2.matchAll(/\n/g), ({ index }) => index + 1)];
    const blocks = [];
    const containers = [];
    let done = 0;
    const addGap = (to) => {
      if (to > done)
        blocks.push({ kind: "text", source: markdown2.slice(done, to), start: 0, opening: "", indent: "" });
    };
    for (const [index, token] of tokens.entries()) {
      const container = containers.at(-1) ?? TOP;
      if (token.tag === "li" || token.tag === "blockquote") {
        if (token.nesting > 0) containers.push(inside(container, token, tokens[index + 1]));
        else containers.pop();
      }
      const kind = KINDS[token.type];
      if (!kind || !token.map) continue;
      const [from = 0, to = 0] = token.map.map((line3) => lineStarts[line3] ?? markdown2.length);
      addGap(from);
      done = to;
      blocks.push({
        kind,
        source: markdown2.slice(from, to),
        start: (tokens[index - 1]?.meta).offset - from,
        opening: container.opening,
        indent: container.indent,
        code: token.tag === "code" ? token.content : void 0,
        fence: kind === "fence" ? { marker: token.markup, info: token.info } : void 0
      });
    }
    addGap(markdown2.length);
    return { blocks, references };
  }

  // card/view/markdown/tags.ts
  var TAG = /<\/?([a-z][\w-]{0,30})((?:\s[^<>`]{0,2000})?\/?)>/iy;
  var ENCLOSED = /([^<>`\n]{0,300})<\/(at|a|link|person)\s?>/iy;
  var SHORT_MENTION = /<@(ou_\w{1,64})>/y;
  function matchAt(pattern, text2, at) {
    pattern.lastIndex = at;
    return pattern.exec(text2) ?? [];
  }
  function readTag(text2, at) {
    if (text2[at] !== "<") return void 0;
    const [short2, id] = matchAt(SHORT_MENTION, text2, at);
    if (short2) return { name: "at", attributes: ` id=${id}`, length: short2.length };
    const [opener, written = "", attributes = ""] = matchAt(TAG, text2, at);
    if (!opener) return void 0;
    const tag = { name: written.toLowerCase(), attributes, length: opener.length };
    const [rest = "", inner, closer] = matchAt(ENCLOSED, text2, at + opener.length);
    const isPair = closer?.toLowerCase() === tag.name && !opener.startsWith("</");
    return isPair ? { ...tag, inner, length: tag.length + rest.length } : tag;
  }
  var ATTRIBUTE = /(?<![\w-])([\w-]+)\s*=\s*(?:\\?["“]([^"”]*?)\\?["”]|'([^']*)'|(\S+?)(?=\s|\/?$))/g;
  function attributeOf({ attributes }, ...names) {
    for (const [, name = "", double, single, bare] of attributes.matchAll(ATTRIBUTE)) {
      if (names.includes(name.toLowerCase())) return double ?? single ?? bare;
    }
    return void 0;
  }

  // card/view/markdown/spans.ts
  var linkSpan = (kind) => (state, range, first) => {
    const token = state.tokens.slice(first, first + 2).find(({ attrs }) => attrs);
    const labelEnd = state.md.helpers.parseLinkLabel(state, range.from + (kind === "image" ? 1 : 0));
    return { kind, ...range, href: token?.attrs?.[0]?.[1] ?? "", labelEnd, isInLink: state.level > 0 };
  };
  var RULES = {
    // The rule also steps over backticks that nothing closes.
    backticks: (state, range, first) => state.tokens.length > first ? { kind: "code", ...range } : void 0,
    escape: (_, range) => ({ kind: "escape", ...range }),
    autolink: (_, range) => ({ kind: "autolink", ...range }),
    link: linkSpan("link"),
    image: linkSpan("image")
  };
  function report(state, span) {
    const { text: text2, found } = state.env;
    if (span && state.src.length === text2.length) found.push(span);
  }
  var parser2 = lazily(() => {
    const md = newParser();
    const spare = newParser().inline.ruler;
    md.inline.ruler.disable(["emphasis", "strikethrough", "newline"]);
    md.inline.ruler2.enableOnly([]);
    for (const [name, describe] of Object.entries(RULES)) {
      wrapRule(md.inline.ruler, spare, name, (rule) => (state, silent) => {
        const [from, first] = [state.pos, state.tokens.length];
        if (!rule(state, silent)) return false;
        if (!silent) report(state, describe(state, { from, to: state.pos }, first));
        return true;
      });
    }
    md.inline.ruler.at("html_inline", (state, silent) => {
      const tag = readTag(state.src, state.pos);
      const to = state.pos + (tag?.length ?? 0);
      if (!tag || to > state.posMax) return false;
      if (!silent) report(state, { kind: "tag", from: state.pos, to, tag });
      state.pos = to;
      return true;
    });
    return md;
  });
  var CELL = /(?:\\\||[^|\n])+/g;
  var blank = (text2) => " ".repeat(text2.length);
  function inlineTextsOf({ kind, source, indent }) {
    if (kind !== "text" && kind !== "table") return [];
    const prose2 = indent.includes(">") ? source.replace(/^[ \t>]+/gm, blank) : source;
    if (kind === "text") return [{ text: prose2, offset: 0 }];
    return Array.from(prose2.matchAll(CELL), ({ 0: text2, index }) => ({ text: text2, offset: index }));
  }
  function spansIn(text2, references) {
    if (!/[`[<\\]/.test(text2)) return [];
    const search = { text: text2, references, found: [] };
    parser2().inline.parse(text2, parser2(), search, []);
    return search.found.sort((a, b) => a.from - b.from);
  }
  function spansOf(block, references = {}) {
    return inlineTextsOf(block).flatMap(({ text: text2, offset }) => {
      const spans = spansIn(text2, references);
      for (const span of spans) {
        span.from += offset;
        span.to += offset;
        if ("labelEnd" in span) span.labelEnd += offset;
      }
      return spans;
    });
  }

  // card/view/markdown/addresses.ts
  var IN_ADDRESS = String.raw`[\w.~:/?#@!$&*+,;=%-]`;
  var RUN = new RegExp(String.raw`\bhttps?://(?:(?!\*\*)${IN_ADDRESS})+`, "gi");
  var ADDRESS = /^.*(?:[^?!.,:;*_~]|(?<=__[a-z_]{1,40})__)/;
  var GOES_ON = new RegExp("^(?:.[(['{\\\\^]|[/=_-]\\p{L})", "u");
  var MARK = /\*|~~|\b_|_\b/;
  function markedAddresses(text2) {
    return [...text2.matchAll(RUN)].flatMap(({ 0: run, index: from }) => {
      const address = ADDRESS.exec(run)?.[0] ?? "";
      const end = from + run.length;
      const isMarked = MARK.test(address) && !GOES_ON.test(text2.slice(end - 1, end + 1));
      return isMarked ? [{ from, to: from + address.length }] : [];
    });
  }
  function protect(source, { from, to }, next) {
    const address = source.slice(from, to);
    if (!next || next.from >= to) return `<${address}>`;
    const isLabel = next.kind === "link" && next.from === from - 1 && source.startsWith("](", to);
    return isLabel ? address.replace(/[*_~]/g, entity) : address;
  }
  function withWholeAddresses(markdown2) {
    if (markedAddresses(markdown2).length === 0) return markdown2;
    const { blocks, references } = outlineOf(markdown2);
    const rewritten = blocks.map((block) => {
      if (block.kind !== "text" && block.kind !== "table") return block.source;
      const spans = spansOf(block, references).reverse();
      const edits = markedAddresses(block.source).map((address) => {
        while ((spans.at(-1)?.to ?? Infinity) <= address.from) spans.pop();
        return { ...address, text: protect(block.source, address, spans.at(-1)) };
      });
      return applyEdits(block.source, edits);
    });
    return rewritten.join("");
  }

  // card/view/markdown/emphasis.ts
  var ZERO_WIDTH_SPACE = "​";
  var ANY = /(?:)/;
  var NEVER_EMPHASIS = [
    // Hidden digits and secrets, and blanks to fill in: 138****1234, li***@qq.com, key=***, 姓名：____
    [ANY, /^(?:\*{4}|_{3}|~{3})/, ANY],
    [/[a-z\d]$/i, /^\*{3}$/, /^[@\d]/],
    [/=$/, /^\*{3}$/, ANY],
    // Products: 2*3, SUM(A1:A9)*B2
    [/[a-z\d)\]%]$/i, /^\*$/, /^[a-z\d($]/i],
    // Wildcards: COUNT(*), C:\Users\*, src/**/a
    [/[(（\\]$/, /^\*$/, /^[)）\s.,，。、]/],
    [/[/\\]$/, /^\*\*?$/, /^[/\\]/]
  ];
  var SURNAME = /(?:[\n\p{P}和与及]|\D )[王李张刘陈杨黄赵吴徐孙朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭肖袁潘董蒋蔡杜魏]$/u;
  var FACTOR = /[\p{L}\p{N})）\]%％](?<![的了是为在与或把被请很叫但而也都就]|[^总求之]和|[一这那]个)$/u;
  var NEVER_OPENS = [
    // Products and powers: 单价*数量, x**2
    [FACTOR, /^\*$/, /^[\p{L}\p{N}(（$¥￥-]/u],
    // A number that the same marks follow is an amount in bold: 单价(含税)**30元**
    [/[a-z\d)]$/i, /^[*~]{2,3}$/, new RegExp("^(?![\\d,.]+\\p{Script=Han}{0,4}(?:\\*\\*|~~)(?![\\d(]))(?:[\\d(-]|[a-z]\\b)", "iu")],
    // Wildcards: *.txt, */5, **/*.ts
    [ANY, /^\*$/, /^(?:\.\w|[/，。、；）])/],
    [ANY, /^\*\*$/, /^\/\*/],
    // Python's *args and **kwargs
    [ANY, /^\*\*?$/, /^(?:kw)?args[^*\w]/],
    // Hidden names and values: 张**, "***"
    [SURNAME, /^\*+$/, ANY],
    [/["'“：:]$/, /^\*{3}$/, /^["'”，。,;；]/]
  ];
  var follows = (rules, { before, marks, after }) => rules.some((rule) => rule[1].test(marks) && rule[2].test(after) && rule[0].test(before));
  var neighbour = (char = "") => /\s/.test(char) ? "space" : /[\p{P}\p{S}]/u.test(char) ? "punctuation" : "letter";
  var flanks = (marks, inner, outer) => inner !== "space" && (outer !== "letter" || inner === "letter" && !marks.startsWith("_"));
  var WIDE = /[\u2010-\u2027\u2190-\uffff]/;
  var isBesideWide = ({ before, after }) => WIDE.test(before.slice(-1) + after.charAt(0));
  var isMeantToOpen = (run) => /^[\p{Ps}\p{Pi}\p{S}"'#@\\]/u.test(run.after) && isBesideWide(run) || run.marks === "**" && new RegExp("^ \\p{Script=Han}", "u").test(run.after) && !/[\p{L}\p{N}] ?$/u.test(run.before);
  var isMeantToClose = (run) => /[^\s\p{Ps}\p{Pi}]$/u.test(run.before) && (run.marks !== "*" || isBesideWide(run)) || run.marks === "**" && /(?:[^\n -~]|:) $/.test(run.before);
  var ENDS_IN_ADDRESS = /https?:\/\/[!#-'*-;=?-_a-~]*$/;
  var EmphasisReader = class {
    found = [];
    /** Where each mark that is open stands. */
    open = /* @__PURE__ */ new Map();
    lineStart = 0;
    hasTilde = false;
    newLine(at) {
      this.lineStart = at;
    }
    /** The run as it must be written for CommonMark to read it as it was meant. */
    read(run) {
      const { marks, before, after } = run;
      const [left, right] = [neighbour(/.$/su.exec(before)?.[0]), neighbour(/^./su.exec(after)?.[0])];
      if (left === "space" && right === "space" && marks !== "**") return marks;
      if (marks === "~") return this.tilde(run);
      if (marks.startsWith("_") && left === "letter" && right === "letter") return marks;
      const literal2 = right === "space" && this.open.size === 0 ? marks : entities(marks);
      if (follows(NEVER_EMPHASIS, run)) return literal2;
      const parts = marks === "***" ? ["*", "**"] : [marks];
      const isMendable = !marks.startsWith("_");
      const canClose = flanks(marks, left, right);
      const neverOpens = follows(NEVER_OPENS, run);
      const earliest = neverOpens && marks === "*" ? this.lineStart : 0;
      const isOpen = parts.every((mark) => (this.open.get(mark) ?? -1) >= earliest);
      if (isOpen && (canClose || isMendable && isMeantToClose(run))) {
        for (const mark of parts) this.close(mark, run.at + marks.length);
        if (canClose) return marks;
        return ENDS_IN_ADDRESS.test(before) ? `${marks} ` : ZERO_WIDTH_SPACE + marks;
      }
      if (neverOpens) return literal2;
      const canOpen = flanks(marks, right, left);
      if (!canOpen && !(isMendable && isMeantToOpen(run))) return marks;
      for (const mark of parts) this.open.set(mark, run.at);
      return canOpen ? marks : marks + ZERO_WIDTH_SPACE;
    }
    close(mark, to) {
      this.found.push({ mark, from: this.open.get(mark) ?? 0, to });
      this.open.delete(mark);
    }
    /** Some renderers strike out what lies between two single tildes, as in `3~5天，7~9天`. */
    tilde({ marks, before }) {
      const mayClose = this.hasTilde && !ENDS_IN_ADDRESS.test(before);
      this.hasTilde = true;
      return mayClose ? entities(marks) : marks;
    }
  };

  // card/view/markdown/references.ts
  var MAX_GROWTH = 10;
  var isAllowedLink = (href) => /^(?:https?|tel):\/\/\S/i.test(href);
  var destination = (href) => href.replace(
    /\\?([\s()<>|])/g,
    (_, char) => /[()]/.test(char) ? `%${char.charCodeAt(0).toString(16)}` : encodeURIComponent(char)
  );
  function withoutReferences({ blocks, references }) {
    const allowed = Object.fromEntries(
      Object.entries(references).filter(([label, { href }]) => isAllowedLink(href) && !label.startsWith("^"))
    );
    const [written, unwritten] = [/* @__PURE__ */ new Set(), /* @__PURE__ */ new Set()];
    let room = MAX_GROWTH * blocks.reduce((sum, { source }) => sum + source.length, 0);
    const inlined = blocks.map((block) => {
      let [text2, done] = ["", 0];
      const links = spansOf(block, allowed).filter((span) => "href" in span);
      for (const { href, labelEnd, to } of links.sort((a, b) => a.labelEnd - b.labelEnd)) {
        if (block.source[to - 1] !== "]") continue;
        room -= href.length;
        (room < 0 ? unwritten : written).add(href);
        if (room < 0) continue;
        text2 += `${block.source.slice(done, labelEnd)}](${destination(href)})`;
        done = to;
      }
      return text2 + block.source.slice(done);
    });
    return blocks.map(({ kind, source, start, indent }, index) => {
      if (kind !== "definition") return inlined[index];
      const href = /\]:[\s>]*<?([^\s>]*)/.exec(source)?.[1] ?? "";
      const isSpent = written.has(href) && !unwritten.has(href);
      const gap = /^[ \t>]*(?:=+|-+)[ \t]*(?:\n|$)/.test(blocks[index + 1]?.source ?? "") ? `${indent}
` : "";
      return source.slice(0, start) + (isSpent ? "\n" : `&#91;${source.slice(start + 1)}${gap}`);
    }).join("");
  }

  // card/view/markdown/intent.ts
  var MAY_MATTER = /[*_~\\$]/;
  var TOKEN = new RegExp(String.raw`(${VERBATIM})|\*+|_+|~+|\\|\n`, "g");
  var [BEFORE_CHARS, AFTER_CHARS] = [200, 30];
  var PLAIN_BACKSLASH = /\\[\p{L}\p{N}]|(?<=(?<![a-z])[a-z]:|(?<![!#-&)-~])\.\.?|\w%)\\(?!\\)|(?<![!#-&*-9?-~]|\b[a-z]:)\\\\(?=[\w.?-]+\\|\w[\w.-]{2})/iuy;
  var ESCAPABLE = /[!-/:-@[-`{-~\n]/;
  var MARKS = /(?<!\\)(?:\*+|~~|(?<![\p{L}\p{N}_])_+|_+(?![\p{L}\p{N}_]))/gu;
  function closedParts(span, text2) {
    if (span.kind !== "link") return span.kind === "escape" ? [] : [span];
    const { from, to, labelEnd, href } = span;
    const label = text2.slice(from, labelEnd);
    const tail = { from: labelEnd, to };
    if (isAllowedLink(href)) return text2[to - 1] === ")" ? [tail] : [span];
    const hasOddMark = !label.includes("`") && (label.match(MARKS)?.length ?? 0) % 2 === 1;
    return hasOddMark ? [{ from, to: labelEnd, edits: entityEdits(label, MARKS, from) }, tail] : [tail];
  }
  function readInline(text2, references, isCell) {
    const closed2 = spansIn(text2, references).flatMap((span) => closedParts(span, text2)).sort((a, b) => b.from - a.from);
    const emphasis = new EmphasisReader();
    const edits = [];
    let hasPlainBackslash = false;
    let at = 0;
    const write = (length, written) => {
      if (written !== text2.slice(at, at + length)) edits.push({ from: at, to: at + length, text: written });
      TOKEN.lastIndex = at + length;
    };
    TOKEN.lastIndex = 0;
    for (let match; match = TOKEN.exec(text2); ) {
      const [token, verbatim] = match;
      at = match.index;
      while ((closed2.at(-1)?.to ?? Infinity) <= at) closed2.pop();
      const part2 = closed2.at(-1);
      if (part2 && part2.from <= at) {
        for (const edit of part2.edits ?? []) if (edit.from >= at) edits.push(edit);
        TOKEN.lastIndex = part2.to;
      } else if (verbatim) {
        for (const edit of entityEdits(verbatim, FORMULA_MARKUP, at)) {
          if (!(isCell && text2.startsWith("\\|", edit.from))) edits.push(edit);
        }
      } else if (token === "\n") {
        hasPlainBackslash = false;
        emphasis.newLine(at);
      } else if (token === "\\") {
        PLAIN_BACKSLASH.lastIndex = at;
        hasPlainBackslash ||= PLAIN_BACKSLASH.test(text2);
        const next = text2.charAt(at + 1);
        if (!ESCAPABLE.test(next)) continue;
        if (!hasPlainBackslash || next === "`" || isCell && next === "|")
          TOKEN.lastIndex += Number(next !== "\n");
        else if (/[[\]<]/.test(next)) write(2, entities(token + next));
        else write(1, entities(token));
      } else {
        const end = at + token.length;
        const before = `
${text2.slice(Math.max(0, at - BEFORE_CHARS), at)}`;
        const after = `${text2.slice(end, end + AFTER_CHARS)}
`;
        write(token.length, emphasis.read({ marks: token, at, before, after }));
      }
    }
    return { edits, emphases: emphasis.found };
  }
  function readBlock(block, references) {
    const all = { edits: [], emphases: [] };
    for (const { text: text2, offset } of inlineTextsOf(block)) {
      if (!MAY_MATTER.test(text2)) continue;
      const moved = (range) => ({
        ...range,
        from: range.from + offset,
        to: range.to + offset
      });
      const { edits, emphases } = readInline(text2, references, block.kind === "table");
      for (const edit of edits) all.edits.push(moved(edit));
      for (const emphasis of emphases) all.emphases.push(moved(emphasis));
    }
    return all;
  }
  var emphasesOf = (block) => readBlock(block, {}).emphases;
  function formulaAsWritten({ source, start, indent }) {
    const lines = indent.includes(">") ? /^([ \t>]*)(.*)/gm : /^([ \t]*)(.*)/gm;
    const escaped = (_, marks, line3) => marks + escapeFormulaLine(line3);
    return source.slice(0, start) + source.slice(start).replace(lines, escaped);
  }
  function gapBetween(before, block) {
    if (!before || before.kind !== "formula" && block.kind !== "formula") return "";
    const isEmpty2 = ({ source }) => /^[\s>]*$/.test(source);
    const opensItem = /[^\s>]/.test(block.source.slice(0, block.start));
    return isEmpty2(before) || isEmpty2(block) || opensItem ? "" : `${block.indent.trimEnd()}
`;
  }
  function asMeant(markdown2) {
    if (!MAY_MATTER.test(markdown2)) return markdown2;
    const { blocks, references } = outlineOf(withWholeAddresses(markdown2));
    const rewritten = (block) => block.kind === "formula" ? formulaAsWritten(block) : applyEdits(block.source, readBlock(block, references).edits);
    return blocks.map((block, index) => gapBetween(blocks[index - 1], block) + rewritten(block)).join("");
  }

  // card/view/markdown/mentions.ts
  var ID = /^(?:all|ou_\w+|[0-9a-z]{8})$/;
  var EMAIL = /^[\w.+-]+@[\w.-]+$/;
  var namedBy = (tag) => attributeOf(tag, "id", "ids", "user_id", "open_id", "user-id", "open-id", "userid", "openid", "email") ?? tag.attributes.replace(/\/$/, "").trim();
  function mentionsOf(tag) {
    const people = namedBy(tag).split(",");
    const name = people.length > 1 ? "" : (tag.inner ?? "").trim().replace(/^@/, "");
    const mentions = people.map((who) => ({
      by: who.includes("@") ? "email" : "id",
      who: who.trim(),
      name
    }));
    return mentions.every(({ by, who }) => (by === "id" ? ID : EMAIL).test(who)) ? mentions : [];
  }
  var mentionTag = ({ by, who }) => `<at ${by}=${who}></at>`;
  function mentionsIn(markdown2) {
    if (!/<(?:at|@)/i.test(markdown2)) return [];
    const { blocks, references } = outlineOf(markdown2);
    const byPerson = /* @__PURE__ */ new Map();
    for (const span of blocks.flatMap((block) => spansOf(block, references))) {
      if (span.kind !== "tag" || span.tag.name !== "at") continue;
      for (const mention of mentionsOf(span.tag))
        if (!byPerson.has(mention.who)) byPerson.set(mention.who, mention);
    }
    return [...byPerson.values()];
  }

  // card/view/escape.ts
  var ACTIVE = /[<>*`[\]~\\$|]|&(?=[#\w])|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|:(?=\/\/|\w{1,30}:)|(?<=www)\.|(?<=\w)@|^[#+=-]|(?<=^\d{1,9})[.)](?= )/giu;
  var escapeText = (line3) => line3.replace(ACTIVE, entity);
  var grey = (text2) => `<font color='grey'>${escapeText(text2)}</font>`;
  var personTag = (openId) => /^ou_\w+$/.test(openId) ? `<person id='${openId}' show_avatar=false></person>` : escapeText(openId);
  var BARE_ENTITY = /&(?=amp|[lg]t|quot|nbsp|cent|pound|curren|yen|sect|uml|copy|ord[fm]|[lr]aquo|not|shy|reg|macr|deg|plusmn|sup[123]|acute|micro|para|middot|cedil|frac[13]|times|divide|eth|thorn)(?![a-z\d]{1,30};)/g;
  var keepAmpersands = (text2) => text2.replace(BARE_ENTITY, "&amp;");
  var STRAY = /<(?=[a-z/!?])|!(?=\[)|(?<=\])\(/gi;
  var LIKE_DEFINITION = /^\[(?=[^\]]{1,999}\]:)/;
  var ADDRESS_END = /https?:\/\/[!-~]{1,2000}/g;
  function prose(text2, plain2) {
    const safe = keepAmpersands(text2).replace(STRAY, entity);
    if (!plain2) return safe;
    return safe.replace(
      ADDRESS_END,
      (url, at) => safe.charAt(at + url.length) > "~" ? `${url} ` : url
    );
  }
  function asText(text2, href) {
    const address = href.replace(/^(data:[^,]*),.*/is, "$1,…");
    return escapeText(text2 === "" || text2 === address ? address : `${text2} (${address})`);
  }
  var linkTo = (text2, href) => isAllowedLink(href) ? `[${escapeText(text2 || href)}](${keepAmpersands(destination(href))})` : asText(text2, href);
  function image2(alt, source, plain2) {
    const isKey = /^img_[\w-]+$/.test(source);
    return isKey && !plain2 ? `![${escapeText(alt)}](${source})` : linkTo(alt, source);
  }
  var KNOWN_TAG = /^(?:br|hr|font|a|link|text_tag|raw|local_datetime|number_tag)$/;
  function rewriteTag(tag, written, plain2) {
    const { name, inner } = tag;
    if ((name === "at" || name === "person") && !written.startsWith("</")) {
      const mentions = plain2 ? [] : mentionsOf(tag);
      if (mentions.length > 0) return name === "at" ? mentions.map(mentionTag).join(" ") : written;
      const who = inner?.trim().replace(/^@/, "") || namedBy(tag);
      if (who) return `@${escapeText(who)}`;
    }
    const source = name === "img" ? attributeOf(tag, "src") : void 0;
    if (source) return image2(attributeOf(tag, "alt") ?? "", source, plain2);
    const href = attributeOf(tag, "href", "url");
    const isRefused = plain2 || href !== void 0 && !isAllowedLink(href);
    if (isRefused && href !== void 0 && inner !== void 0) return linkTo(inner, href);
    const isInert = inner === void 0 || !/!\[|\]\(/.test(inner);
    if (!isRefused && isInert && KNOWN_TAG.test(name)) return keepAmpersands(written);
    return prose(written, plain2);
  }
  function linkEdits({ from, to, labelEnd, href }, source) {
    const ends = (open, close) => [
      { from, to: from + 1, text: open },
      { from: labelEnd, to, text: close }
    ];
    const tail = source.slice(labelEnd, to);
    if (isAllowedLink(href)) return ends("[", keepAmpersands(tail));
    if (!/[:/\\.#]/.test(href)) return ends(entity("["), prose(tail, false).replace(/[*~]/g, entity));
    const label = source.slice(from + 1, labelEnd);
    if (label === "" || decodeEntities(label) === href) return [{ from, to, text: asText("", href) }];
    return ends(/^(?:[#>+=~-]|\d+[.)] )/.test(label) ? "​" : "", ` (${asText("", href)})`);
  }
  function editsOf(span, source, plain2) {
    const { from, to } = span;
    const written = source.slice(from, to);
    const becomes = (text2) => [{ from, to, text: text2 }];
    switch (span.kind) {
      case "code":
        return becomes(written);
      case "escape":
        return becomes(written === "\\<" ? entity("<") : written);
      case "tag":
        return becomes(rewriteTag(span.tag, written, plain2));
      case "autolink": {
        const href = written.slice(1, -1);
        return becomes(isAllowedLink(href) && keepAmpersands(href) === href ? written : linkTo("", href));
      }
      case "link":
        return linkEdits(span, source);
      case "image": {
        const alt = source.slice(from + 2, span.labelEnd).replace(/\n[\s>]*/g, " ");
        const isBadge = span.isInLink && isAllowedLink(span.href);
        return becomes(isBadge ? escapeText(alt || span.href) : image2(alt, span.href, plain2));
      }
    }
  }
  function escapeBlock({ source, start }, spans, plain2) {
    const edits = spans.flatMap((span) => editsOf(span, source, plain2)).sort((a, b) => a.from - b.from);
    let [escaped, done] = ["", 0];
    for (const { from, to, text: text2 } of edits) {
      if (from < done) continue;
      const before = prose(source.slice(done, from), plain2);
      const joins = before.endsWith("!") && text2.startsWith("[") || before.endsWith("<");
      escaped += (joins ? before.replace(/.$/, entity) : before) + text2;
      done = to;
    }
    escaped += prose(source.slice(done), plain2);
    return escaped.slice(0, start) + escaped.slice(start).replace(LIKE_DEFINITION, entity);
  }
  function escapeAnswer(answer, plain2 = false) {
    const markdown2 = asMeant(answer);
    if (!plain2 && !/[<&\]]|!\[/.test(markdown2)) return markdown2;
    let outline = outlineOf(markdown2);
    const defined = Object.entries(outline.references);
    if (defined.some(([label, { href }]) => label.startsWith("^") || !isAllowedLink(href))) {
      outline = outlineOf(withoutReferences(outline));
    }
    const { blocks, references } = outline;
    return blocks.map((block) => {
      if (block.code !== void 0) return block.source;
      if (block.kind === "definition") return keepAmpersands(block.source);
      return escapeBlock(block, spansOf(block, references), plain2);
    }).join("");
  }

  // card/model/text.ts
  var graphemes;
  function boundary(text2, index) {
    if (index >= text2.length) return text2.length;
    if (text2.charCodeAt(index) < 768 && text2.charCodeAt(index - 1) < 768) return index;
    const from = Math.max(0, index - 64);
    graphemes ??= new Intl.Segmenter();
    const found = graphemes.segment(text2.slice(from, index + 2)).containing(index - from)?.index ?? 0;
    if (found > 0 || from === 0) return from + found;
    return (text2.charCodeAt(index) & 64512) === 56320 ? index - 1 : index;
  }
  var detach = (text2) => text2.split("").join("");
  var keepStart = (text2, max) => text2.length <= max ? text2 : `${detach(text2.slice(0, boundary(text2, max - 1)))}…`;
  function keepEnd(path, max) {
    if (path.length <= max) return path;
    const end = path.slice(boundary(path, path.length - max + 1));
    return `…${detach(end.slice(Math.max(0, end.search(/[/\\]./))))}`;
  }
  var oneLine = (text2) => text2.replace(/[\s\p{Cc}\u202a-\u202e]+/gu, " ").trim();
  function unitBytes(unit) {
    if (unit === 34 || unit === 92) return 4;
    if (unit < 32) return unit === 10 || unit === 9 ? 3 : 7;
    if (unit < 128) return 1;
    return unit < 2048 || (unit & 63488) === 55296 ? 2 : 3;
  }
  function wireBytes(text2) {
    let bytes = 0;
    for (let i = 0; i < text2.length; i++) bytes += unitBytes(text2.charCodeAt(i));
    return bytes;
  }
  function memoized(compute) {
    const values = /* @__PURE__ */ new WeakMap();
    return (key, ...rest) => {
      if (!values.has(key)) values.set(key, compute(key, ...rest));
      return values.get(key);
    };
  }

  // card/view/markdown/cuts.ts
  function insideSpans(block, whole) {
    const inside2 = new Uint8Array(block.source.length + 1);
    for (const { from, to } of [...spansOf(block), ...whole]) inside2.fill(1, from + 1, to);
    return inside2;
  }
  var SHORT_EMPHASIS = 50;
  var LONGEST_CLOSER = `${ZERO_WIDTH_SPACE}~~***___`;
  function cutsOf(block) {
    const emphases = emphasesOf(block);
    const isLong = ({ from, to }) => to - from > SHORT_EMPHASIS;
    const long = emphases.filter(isLong).sort((a, b) => a.from - b.from);
    const ends = long.flatMap(({ mark, from, to }) => [
      { mark, from, to: from + 6 },
      { mark, from: to - 6, to }
    ]);
    return { inside: insideSpans(block, [...emphases.filter((one) => !isLong(one)), ...ends]), long };
  }
  var marksAt = ({ long }, at) => long.filter(({ from, to }) => from < at && at < to).map(({ mark }) => mark);
  function lineCut(source, from, to, inside2) {
    for (let at = to; at > from; at--) if (source[at - 1] === "\n" && !inside2[at]) return at;
    return void 0;
  }
  function wordCut(source, from, to, inside2) {
    const floor = Math.max(from + Math.ceil((to - from) / 2), to - 200);
    for (const breaks of ["。！？；", " ，、"]) {
      for (let at2 = to; at2 >= floor; at2--) if (breaks.includes(source.charAt(at2 - 1)) && !inside2[at2]) return at2;
    }
    let at = to;
    while (at > from && inside2[at]) at--;
    if (at === from) at = to;
    const entity3 = /&#?\w{0,6}$/.exec(source.slice(Math.max(from + 1, at - 8), at));
    const cut = boundary(source, at - (entity3?.[0].length ?? 0));
    return cut > from ? cut : to;
  }

  // card/view/markdown/joints.ts
  var BLOCK_MARK2 = /^(?:```|~~~|>|(?:[#*+-]|\d{1,9}[.)])[#\s]|\[[^\]]*\]:)/;
  var LEADING_MARKS = /[ \t>]*/y;
  var LEADING_SPACE = /[ \t]*/y;
  var isLineStart = (source, at) => source[at - 1] === "\n";
  var afterLine = (source, from) => source.indexOf("\n", from) + 1 || source.length;
  function skipMarks({ source, indent }, at) {
    const marks = isLineStart(source, at) && indent.includes(">") ? LEADING_MARKS : LEADING_SPACE;
    marks.lastIndex = at;
    return at + (marks.exec(source)?.[0].length ?? 0);
  }
  var guard = (source, at) => BLOCK_MARK2.test(source.slice(at, at + 100)) ? "​" : "";
  function proseJoints(block) {
    const { source, opening: opening2, start } = block;
    return {
      bodyStart: 0,
      bodyEnd: source.length,
      foot: "",
      resume(at) {
        if (at === 0) return { head: opening2, from: start };
        const from = skipMarks(block, at);
        return { head: opening2 + guard(source, from), from };
      }
    };
  }
  function tableJoints(block) {
    const { source, opening: opening2, indent, start } = block;
    const bodyStart = afterLine(source, afterLine(source, 0));
    const header = opening2 + source.slice(start, bodyStart);
    return {
      ...proseJoints(block),
      bodyStart,
      resume(at) {
        if (at === 0) return { head: opening2, from: start };
        return { head: isLineStart(source, at) ? header : `${header}${indent}| `, from: at };
      }
    };
  }
  function fenceJoints(block, marker, info) {
    const { source, opening: opening2, indent, start, code: code2 = "" } = block;
    const lines = (text2) => text2.replace(/\n$/, "").split("\n").length;
    const isClosed = lines(source) > (code2 === "" ? 1 : 1 + lines(code2));
    const reopened = `${opening2}${marker}${/^\s*([\w+#.-]{1,16})(?!\S)/.exec(info)?.[1] ?? ""}
`;
    return {
      bodyStart: afterLine(source, 0),
      bodyEnd: isClosed ? source.lastIndexOf("\n", source.length - 2) + 1 : source.length,
      foot: `
${indent}${marker}`,
      resume(at) {
        if (at === 0) return { head: opening2, from: start };
        if (isLineStart(source, at)) return { head: reopened, from: at };
        const wouldClose = source.slice(at, at + marker.length + 3).trimStart().startsWith(marker);
        return { head: reopened + indent + (wouldClose ? "​" : ""), from: at };
      }
    };
  }
  function indentedJoints(block) {
    const { source, opening: opening2, code: code2 = "" } = block;
    const codeLines = code2.split("\n");
    const indents = /* @__PURE__ */ new Map();
    for (let [at, line3] = [0, 0]; at < source.length; at = afterLine(source, at), line3++) {
      indents.set(at, codeLines[line3] ?? "");
    }
    return {
      ...proseJoints(block),
      resume(at) {
        const line3 = indents.get(at);
        if (line3 === void 0) return { head: `${opening2}    `, from: at };
        const text2 = line3.replace(/^[ \t]+/, "");
        const end = afterLine(source, at) - (source[afterLine(source, at) - 1] === "\n" ? 1 : 0);
        return { head: `${opening2}    ${line3.slice(0, line3.length - text2.length)}`, from: end - text2.length };
      }
    };
  }
  function jointsOf(block) {
    if (block.fence) return fenceJoints(block, block.fence.marker, block.fence.info);
    if (block.kind === "indented") return indentedJoints(block);
    return block.kind === "table" ? tableJoints(block) : proseJoints(block);
  }

  // card/view/paging.ts
  var MAX_TABLES = 3;
  var MIN_PAGE_CHARS = 100;
  var Pager = class {
    constructor(limits) {
      this.limits = limits;
      this.chars = Math.max(MIN_PAGE_CHARS, limits.chars ?? Infinity);
    }
    limits;
    pages = [];
    text = "";
    bytes = 0;
    tables = 0;
    chars;
    add(block) {
      const { kind, source } = block;
      const isBlank = kind === "text" && /^[\s>]*$/.test(source);
      if (kind === "table" && this.tables === MAX_TABLES) this.turn();
      if (this.text === "" || !this.addWhole(source)) {
        if (isBlank || source.length <= this.chars && wireBytes(source) <= this.limits.bytes) this.turn();
        if (!isBlank) this.addInPieces(block);
      }
      if (kind === "table") this.tables++;
    }
    /** False, with nothing added, if the text does not fit this page. */
    addWhole(text2) {
      if (this.reach(text2, 0) < text2.length) return false;
      this.put(text2);
      return true;
    }
    turn(foot = "") {
      const body = foot ? this.text.replace(/\n$/, "") + foot : this.text.trimEnd();
      if (body.trim() !== "") this.pages.push(body.replace(/^\n+/, ""));
      this.text = "";
      this.bytes = this.tables = 0;
    }
    addInPieces(block) {
      const { source } = block;
      const joints = this.affordableJoints(block);
      let cuts;
      let open = [];
      for (let at = 0; at < source.length; ) {
        const isFresh = this.text === "";
        if (isFresh && (at > 0 || block.opening !== "")) {
          const { head, from } = joints.resume(at);
          if (this.isLight(head)) this.put(head);
          if (open.length > 0) this.put(open.join("") + ZERO_WIDTH_SPACE);
          at = from;
        }
        if (this.reach(source, at) === source.length) return this.put(source.slice(at));
        const { inside: inside2, long } = cuts ??= cutsOf(block);
        const reserve = joints.foot + (long.length > 0 ? LONGEST_CLOSER : "");
        const reach = Math.min(this.reach(source, at, reserve), joints.bodyEnd);
        let cut = lineCut(source, Math.max(at, joints.bodyStart), reach, inside2);
        if (isFresh) cut ??= wordCut(source, at, Math.max(reach, at + 1), inside2);
        if (cut !== void 0) this.put(source.slice(at, cut));
        open = cut === void 0 ? [] : marksAt(cuts, cut);
        const closer = open.length > 0 ? ZERO_WIDTH_SPACE + open.toReversed().join("") : "";
        this.turn(cut === void 0 ? "" : closer + joints.foot);
        at = cut ?? at;
        if (at >= joints.bodyEnd) return;
      }
    }
    /** A header, a fence or a nest of lists that would take half of each page is not repeated. */
    affordableJoints(block) {
      const joints = jointsOf(block);
      const intro = block.opening + block.source.slice(block.start, joints.bodyStart);
      return this.isLight(intro + joints.foot) ? joints : proseJoints(block);
    }
    isLight(text2) {
      const { firstBytes, bytes } = this.limits;
      return text2.length <= this.chars / 2 && wireBytes(text2) <= Math.min(firstBytes, bytes) / 2;
    }
    /** How far `text` fits on this page, from `from`, with `reserve` still to follow. */
    reach(text2, from, reserve = "") {
      const most = Math.min(text2.length, from + this.chars - this.text.length - reserve.length);
      const limit = this.pages.length === 0 ? this.limits.firstBytes : this.limits.bytes;
      let free = limit - this.bytes - wireBytes(reserve);
      let at = from;
      while (at < most && (free -= unitBytes(text2.charCodeAt(at))) >= 0) at++;
      return at;
    }
    put(text2) {
      this.text += text2;
      this.bytes += wireBytes(text2);
    }
  };
  function pagesOf(blocks, limits) {
    const pager = new Pager(limits);
    for (const block of blocks) pager.add(block);
    pager.turn();
    return pager.pages;
  }
  function paginate(markdown2, limits) {
    const pager = new Pager(limits);
    if (!markdown2.includes("|") && pager.addWhole(markdown2)) {
      pager.turn();
      return pager.pages;
    }
    const outline = outlineOf(markdown2);
    const pages = pagesOf(outline.blocks, limits);
    const mayBeParted = pages.length > 1 && Object.keys(outline.references).length > 0;
    return mayBeParted ? pagesOf(outlineOf(withoutReferences(outline)).blocks, limits) : pages;
  }

  // card/feishu/outbox.ts
  var ATTACHMENT_TRIES = 4;
  var POST_BYTES = 2e4;
  var NETWORK_ERROR = /\b(?:E[A-Z_]{4,}|ERR_NETWORK|UND_ERR_\w+)\b|socket hang up|timeout|timed out/;
  function failureIn(error) {
    const { message, code: code2, response, cause } = fields(error);
    const { data, status, headers } = fields(response ?? fields(cause).response);
    if (numeric(status) !== void 0) return failureOf(fields(data), numeric(status), fields(headers));
    const said = [message, code2, fields(cause).code].map(filled).join(" ");
    const quoted = /\b(?:9999\d{4}|23\d{4})\b/.exec(said)?.[0];
    if (quoted) return failureOf({ code: Number(quoted), msg: said });
    return { ok: false, trouble: NETWORK_ERROR.test(said) ? "transient" : "rejected", code: 0 };
  }
  var mayTakeAnother = (failure) => !stopsEverything(failure) && failure.trouble !== "audit";
  var Outbox = class {
    constructor(channel, senders) {
      this.channel = channel;
      this.senders = senders;
    }
    channel;
    senders;
    /** The text, as normal messages. */
    textMessages(text2) {
      if (text2 === "") return [];
      const pieces = paginate(text2, { firstBytes: POST_BYTES, bytes: POST_BYTES, chars: this.senders.chars });
      return pieces.map((piece, index) => ({
        kind: "text",
        uuid: this.uuidFor(`text ${index} ${piece}`),
        text: piece,
        isFirst: index === 0
      }));
    }
    /** The pages after the first, then the file. */
    pageMessages({ pages, overflow }) {
      const messages = pages.map((view, index) => ({
        kind: "page",
        uuid: this.uuidFor(`page ${index}`),
        view
      }));
      return overflow ? [...messages, { kind: "file", uuid: this.uuidFor("file"), ...overflow }] : messages;
    }
    /** Sends text as normal messages. Rejects, after trying all of them, if any did not go. */
    sendText(text2) {
      return this.sendAll(this.textMessages(text2));
    }
    /** Not for a task: makes one that sends the text, which is on disk while that waits. */
    enqueueText(text2) {
      const { queue } = this.channel;
      const owed = queue.owe(() => this.textMessages(text2));
      return queue.enqueue(() => this.sendText(text2), text2.length, owed);
    }
    /** Rejects, after trying all of them, if any did not go. `afterwards` is what the task owes once they have. */
    async sendAll(messages, afterwards = []) {
      const lost = await this.sendInOrder(messages, afterwards);
      if (!lost) return;
      this.channel.journal.refused("the reply could not be sent", lost);
      this.channel.journal.fellShort("failed");
      throw new Undelivered(lost);
    }
    /** A few words of our own, in which only `<at>` is markup. */
    sendNote(text2) {
      return this.sendInOrder([{ kind: "note", uuid: newUuid(), type: "text", content: { text: text2 } }]);
    }
    sendNoteCard(markdown2) {
      const content = { schema: "2.0", body: { elements: [{ tag: "markdown", content: markdown2 }] } };
      return this.sendInOrder([{ kind: "note", uuid: newUuid(), type: "interactive", content }]);
    }
    /** Has the plugin send it. Resolves to the plugin's result, or rejects with its error. */
    async sendAttachment(message, deliver) {
      const { queue, journal } = this.channel;
      queue.current?.setRemaining([message]);
      let result;
      let error;
      const failure = await this.persistAttachment(message.uuid, async () => {
        try {
          result = await deliver();
        } catch (thrown) {
          error = thrown;
          throw thrown;
        }
      });
      if (!failure) return result;
      journal.refused("an attachment or a card of the plugin’s could not be sent", failure);
      journal.fellShort("failed");
      throw error;
    }
    uuidFor(message) {
      return this.channel.queue.current?.uuidFor(message) ?? newUuid();
    }
    /** Resolves to the failure that ended the sending, or else to the first that cost the reader something. */
    async sendInOrder(messages, afterwards = []) {
      const { current } = this.channel.queue;
      const left = [...messages];
      let lost;
      for (let message; message = left.shift(); ) {
        current?.setRemaining([message, ...left, ...afterwards]);
        const failure = await this.sendOne(message);
        if (!failure && message.kind === "file") lost = void 0;
        if (!failure) continue;
        const text2 = this.textInstead(message, failure);
        if (text2 !== void 0) left.unshift(...this.textMessages(text2));
        else if (stopsEverything(failure)) [lost, left.length] = [failure, 0];
        else lost ??= failure;
      }
      current?.setRemaining(lost ? [] : afterwards);
      return lost;
    }
    sendOne(message) {
      const { senders } = this;
      switch (message.kind) {
        case "text":
          return this.sendPiece(message);
        case "page":
          return this.sendPage(message.view, message.uuid);
        case "note":
          return this.send(message.type, message.content, message.uuid);
        case "file":
          if (!senders.file) return Promise.resolve({ ok: false, trouble: "rejected", code: 0 });
          return this.throughPlugin(
            () => this.tryPlugin(new SendAttempt(message.uuid), () => senders.file?.(message.whole))
          );
        case "attachment":
          return this.persistAttachment(
            message.uuid,
            () => senders.attachment(message.payload, { kind: message.replyKind })
          );
      }
    }
    /** What goes as normal messages in place of one that Feishu has refused. */
    textInstead(message, failure) {
      if (message.kind === "file") return message.rest;
      if (message.kind !== "page" || stopsEverything(failure)) return void 0;
      this.channel.journal.refused("a page goes as a normal message", failure);
      return message.view.content;
    }
    /** As the plugin would; else past whatever stops the plugin; else with no markup at all. */
    async sendPiece({ uuid: uuid2, text: text2, isFirst }) {
      let attempt2 = new SendAttempt(uuid2);
      let failure = await this.throughPlugin(() => {
        attempt2 = new SendAttempt(uuid2);
        return this.tryPlugin(attempt2, () => this.senders.text(text2, isFirst));
      });
      const wholeUuid = attempt2.messageCount > 1 ? `${uuid2}-whole` : uuid2;
      if (failure && mayTakeAnother(failure)) {
        const markdown2 = failure.trouble === "markup" ? escapeAnswer(text2, true) : text2;
        failure = await this.send("post", { zh_cn: { content: [[{ tag: "md", text: markdown2 }]] } }, wholeUuid);
      }
      return failure && mayTakeAnother(failure) ? this.send("text", { text: text2 }, wholeUuid) : failure;
    }
    async sendPage(page, uuid2) {
      const failure = await this.send("interactive", cardJson(page), uuid2);
      if (failure?.trouble !== "markup") return failure;
      return this.send("interactive", cardJson({ ...page, content: escapeAnswer(page.content, true) }), uuid2);
    }
    persistAttachment(uuid2, deliver) {
      const { chat, queue } = this.channel;
      let failuresWhileReachable = 0;
      return this.throughPlugin(async () => {
        const attempt2 = new SendAttempt(uuid2);
        const result = await this.tryPlugin(attempt2, deliver);
        if (result.ok) return result;
        if (!this.senders.isUnloaded()) {
          if (!attempt2.hasCalledFeishu) return { ...result, trouble: "rejected" };
          if (result.trouble !== "transient" || !await chat.isReachable()) return result;
          if (++failuresWhileReachable < ATTACHMENT_TRIES) return result;
        }
        queue.current?.release();
        queue.throwIfTransferred();
        return { ...result, trouble: "rejected" };
      });
    }
    send(...message) {
      return this.persist(() => this.channel.chat.send(...message));
    }
    async tryPlugin(attempt2, send) {
      try {
        await this.senders.within(attempt2, send);
        return { ok: true };
      } catch (error) {
        if (attempt2.hasCalledFeishu) this.channel.journal.unmetered();
        return failureIn(error);
      }
    }
    async throughPlugin(attempt2) {
      const failure = await this.persist(attempt2);
      if (failure?.trouble !== "token") return failure;
      await this.channel.api.connection.forgetToken();
      return this.persist(attempt2);
    }
    async persist(attempt2) {
      const { chat, queue } = this.channel;
      const result = await queue.persist(() => chat.hasRoom().then(attempt2));
      return result.ok ? void 0 : result;
    }
  };
  var Undelivered = class extends Error {
    constructor(failure) {
      super(`Feishu did not accept the reply (code ${failure.code})`);
      this.failure = failure;
    }
    failure;
  };

  // card/feishu/pacing.ts
  var WINDOWS = [
    { calls: 10, ms: 250 },
    { calls: 950, ms: 6e4 }
  ];
  var REMEMBERED = Math.max(...WINDOWS.map(({ calls }) => calls));
  var SEND_GAP_MS = 225;
  var SHARE_MS = 75;
  var AppLoad = class {
    /** How many cards have something to write. */
    writers = 0;
    departures = /* @__PURE__ */ new Map();
    /** Who waits to send, for each chat that has just had a message. */
    chats = /* @__PURE__ */ new Map();
    /** The least time between two writes to one card, for all the cards to fit. */
    get shareMs() {
      return this.writers * SHARE_MS;
    }
    /** Resolves when a call to the endpoint may leave. Calls leave in the order that they asked. */
    async admit(endpoint) {
      const times = this.departures.get(endpoint) ?? [];
      this.departures.set(endpoint, times);
      const now2 = performance.now();
      const at = Math.max(now2, ...WINDOWS.map(({ calls, ms }) => (times.at(-calls) ?? -Infinity) + ms));
      if (times.push(at) > REMEMBERED) times.shift();
      if (at > now2) await sleep(at - now2);
    }
    /** Resolves when a message may go to the chat. Answers go first, and a card can become one while it waits. */
    admitToChat(chatId, isAnswer) {
      return new Promise((go) => {
        const waiting = this.chats.get(chatId);
        if (waiting) waiting.push({ isAnswer, go });
        else void this.serve(chatId, [{ isAnswer, go }]);
      });
    }
    async serve(chatId, waiting) {
      this.chats.set(chatId, waiting);
      while (waiting.length > 0) {
        const firstAnswer = waiting.findIndex((sender) => sender.isAnswer());
        waiting.splice(Math.max(0, firstAnswer), 1)[0]?.go();
        await sleep(SEND_GAP_MS);
      }
      this.chats.delete(chatId);
    }
  };

  // card/view/words.ts
  var zh = {
    language: "zh",
    thinking: "思考中",
    waiting: "思考中...",
    reasoning: "推理中…",
    writing: "生成回复中…",
    working: "处理中…",
    compacting: "正在压缩上下文…",
    delayed: "等待模型响应…",
    retrying: (attempt2, most) => `模型繁忙，正在重试 ${attempt2}/${most}`,
    queued: "排队中…",
    tasks: "后台任务",
    moreTasks: (count2) => `… 另有 ${count2} 个后台任务`,
    awaiting: { approval: "等待审批", questions: "等你回答" },
    seeAbove: "，见上方卡片",
    approval: {
      title: "需要审批",
      decide: { "allow-once": "允许一次", "allow-always": "始终允许", deny: "拒绝" },
      toType: (isGroup) => isGroup ? "也可以 @我 并发送：" : "也可以直接发送：",
      notYours: "你没有审批权限。",
      hidden: "本会话不显示命令，因此这里只能拒绝。",
      gaps: {
        unknown: "无法读取要审批的内容，因此这里只能拒绝。",
        cut: "内容过长，无法完整显示，因此这里只能拒绝。",
        masked: "部分内容已被遮盖，因此这里只能拒绝。"
      },
      inDirectChat: "已私聊发给审批人查看和批准。",
      inConsole: "审批人可在 OpenClaw 控制台查看并批准。"
    },
    questions: {
      submit: "选好了",
      toType: (isGroup, areSeveral, isMultiple) => `也可以${isGroup ? " @我 并" : "直接"}回复序号、选项或你自己的答案${areSeveral ? "，每题一行" : ""}${isMultiple ? "，多选用逗号分隔" : ""}`
    },
    notAsker: "只有提问人可以使用这个按钮。",
    exchanges: "审批与问答",
    outcomes: {
      "allow-once": "✓ 已允许一次",
      "allow-always": "✓ 已始终允许",
      deny: "✗ 已拒绝",
      answered: "✓ 已回答",
      expired: "⌛ 已过期",
      cancelled: "⏹ 已取消",
      closed: "审批已结束",
      detached: "⏸ 等待审批"
    },
    followUp: (text2) => `↩ 已收到补充：${text2}`,
    stop: "停止",
    stopInGroup: "停止（仅提问人可用）",
    done: "完成",
    failed: "未完成",
    stopped: "已停止",
    yielded: "已交给后台任务",
    interrupted: "已中断",
    resumed: "重启后继续处理，回复见下方",
    sending: "正在发送其余内容…",
    finished: "回复已完成，见上方卡片",
    cutShort: {
      refused: "回复到此为止：飞书没有接收其余内容",
      audit: "回复到此为止：其余内容未通过飞书的内容审核"
    },
    panel: "🧾 过程记录",
    task: "🧾 后台任务",
    moved: "回复见下一条消息",
    sentApart: "回复已作为单独的消息发出",
    overflow: "内容过长，完整回复见随后的文件",
    fileName: "完整回复.md",
    tools: (count2) => `${count2} 个工具`,
    ran: (count2) => `已执行 ${count2} 个工具`,
    earlier: (count2) => `… 另有 ${count2} 个较早调用`,
    groups: { command: "命令", file: "文件", web: "网络", session: "会话", other: "其他", notes: "说明" },
    failures: (count2) => count2 > 0 ? `（${count2} 个失败）` : "",
    plan: "计划",
    stepsBefore: (count2) => `… 前面还有 ${count2} 步`,
    stepsAfter: (count2) => `… 后面还有 ${count2} 步`,
    usage: {
      model: (name) => `模型 ${name}`,
      fallback: (name) => `已改用备用模型 ${name}`,
      restored: (name) => `已恢复使用 ${name}`,
      input: (tokens) => `输入 ${tokens}`,
      output: (tokens) => `输出 ${tokens}`,
      context: (percent) => `上下文已用 ${percent}%`
    }
  };
  var tools = (count2) => count2 === 1 ? "1 tool" : `${count2} tools`;
  var en = {
    language: "en",
    thinking: "Thinking",
    waiting: "Thinking...",
    reasoning: "Reasoning…",
    writing: "Writing the reply…",
    working: "Still working…",
    compacting: "Compacting context…",
    delayed: "Waiting for the model…",
    retrying: (attempt2, most) => `The model is busy. Retry ${attempt2} of ${most}`,
    queued: "Queued…",
    tasks: "Background tasks",
    moreTasks: (count2) => `… and ${count2} more`,
    awaiting: { approval: "Waiting for approval", questions: "Waiting for your answer" },
    seeAbove: ", in the card above",
    approval: {
      title: "Approval needed",
      decide: { "allow-once": "Allow once", "allow-always": "Always allow", deny: "Deny" },
      toType: (isGroup) => isGroup ? "Or mention me, and send:" : "Or send:",
      notYours: "You are not allowed to approve this. ",
      hidden: "Commands are hidden in this chat, so here it can only be denied. ",
      gaps: {
        unknown: "The request could not be read, so here it can only be denied. ",
        cut: "It is too long to show whole, so here it can only be denied. ",
        masked: "Part of it is masked, so here it can only be denied. "
      },
      inDirectChat: "The approver has it in their direct chat, to read and allow.",
      inConsole: "An approver can read and allow it in OpenClaw’s dashboard."
    },
    questions: {
      submit: "Done",
      toType: (isGroup, areSeveral, isMultiple) => `Or ${isGroup ? "mention me, and " : ""}reply with a number, an option or your own answer${areSeveral ? ", one line for each question" : ""}${isMultiple ? ". Put commas between several options" : ""}`
    },
    notAsker: "Only the person who asked can use this button.",
    exchanges: "Approvals and replies",
    outcomes: {
      "allow-once": "✓ Allowed once",
      "allow-always": "✓ Always allowed",
      deny: "✗ Denied",
      answered: "✓ Answered",
      expired: "⌛ Expired",
      cancelled: "⏹ Cancelled",
      closed: "Approval closed",
      detached: "⏸ Waiting for approval"
    },
    followUp: (text2) => `↩ Follow-up received: ${text2}`,
    stop: "Stop",
    stopInGroup: "Stop (asker only)",
    done: "Done",
    failed: "Not finished",
    stopped: "Stopped",
    yielded: "Continuing in the background",
    interrupted: "Interrupted",
    resumed: "Continuing after a restart. The reply follows below",
    sending: "Sending the rest…",
    finished: "The reply is ready, in the card above",
    cutShort: {
      refused: "The reply stops here: Feishu did not accept the rest",
      audit: "The reply stops here: the rest did not pass Feishu’s content check"
    },
    panel: "🧾 Process",
    task: "🧾 Background task",
    moved: "The reply is in the next message",
    sentApart: "The reply was sent as a message of its own",
    overflow: "Too long for cards: the whole reply follows as a file",
    fileName: "reply.md",
    tools,
    ran: (count2) => `ran ${tools(count2)}`,
    earlier: (count2) => `… and ${count2} earlier ${count2 === 1 ? "call" : "calls"}`,
    groups: {
      command: "Commands",
      file: "Files",
      web: "Web",
      session: "Sessions",
      other: "Other",
      notes: "Notes"
    },
    failures: (count2) => count2 > 0 ? ` (${count2} failed)` : "",
    plan: "Plan",
    stepsBefore: (count2) => `… ${count2} before`,
    stepsAfter: (count2) => `… ${count2} more`,
    usage: {
      model: (name) => `Model ${name}`,
      fallback: (name) => `Fell back to ${name}`,
      restored: (name) => `Back on ${name}`,
      input: (tokens) => `${tokens} tokens in`,
      output: (tokens) => `${tokens} out`,
      context: (percent) => `${percent}% of context used`
    }
  };
  var CARD_WORDS = { zh, en };
  function duration(ms) {
    const seconds = Math.max(0, Math.round(ms / 1e3));
    const minutes = Math.floor(seconds / 60);
    const pad2 = (value2) => String(value2 % 60).padStart(2, "0");
    if (minutes === 0) return `${seconds}s`;
    return minutes < 60 ? `${minutes}m${pad2(seconds)}s` : `${Math.floor(minutes / 60)}h${pad2(minutes)}m`;
  }

  // card/contract/clock.ts
  var now = () => performance.now();
  var LOOK_EVERY_MS = 50;
  async function waitUntil(condition, ms) {
    const deadline = now() + ms;
    while (!condition() && now() < deadline) await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));
    return condition();
  }

  // card/feishu/card-entity.ts
  var RESERVED = 50;
  var CardEntity = class {
    /** An official example starts its sequence at 1, and one report says that 1 is refused. */
    constructor(api, ledger, { id, hasButton, sequence = 1 }, custody) {
      this.api = api;
      this.ledger = ledger;
      this.custody = custody;
      [this.id, this.hasButton, this.sequence] = [id, hasButton, sequence];
    }
    api;
    ledger;
    custody;
    id;
    /** It has had controls at some time. */
    hasButton;
    sequence;
    /** The highest sequence that the list allows for. 0 while the card is not on it. */
    listed = 0;
    get isListed() {
      return this.listed > 0;
    }
    /** What another process needs to write the card. */
    get stored() {
      return { id: this.id, hasButton: this.hasButton, sequence: this.listed || this.sequence + RESERVED };
    }
    /** From now on a crash would leave the card unfinished. */
    list() {
      if (this.sequence + 2 <= this.listed || this.custody?.isTransferred) return;
      this.listed = this.sequence + RESERVED;
      this.ledger.keep(this.stored);
      this.custody?.save();
    }
    /** `leave` hands the card to a later try at closing it. */
    unlist(how) {
      this.custody?.unlisted(how);
      if (this.isListed && !this.custody?.isTransferred) this.ledger[how](this.id);
      this.listed = 0;
    }
    write(write, onLeaving) {
      if (this.custody?.isTransferred) return Promise.resolve(NO_RESPONSE);
      if (write.parts.includes("controls") && !this.hasButton)
        [this.hasButton, this.listed] = [true, Math.min(this.listed, 1)];
      if (this.isListed) this.list();
      const request = () => ({
        ...write,
        ids: [this.id, write.elementId ?? ""],
        data: { ...write.data, sequence: ++this.sequence, uuid: newUuid() }
      });
      return this.api.call(request, onLeaving);
    }
  };

  // card/feishu/writes.ts
  var PARTS = ["content", "status", "panel", "note", "controls", "settings"];
  var CARD = "/cardkit/v1/cards/*";
  var settingsOf = ({ streaming, summary }) => ({
    config: { streaming_mode: streaming, summary: { content: summary } }
  });
  function valueOf(view, part2) {
    if (part2 === "settings") return `${view.streaming} ${view.summary}`;
    if (part2 === "controls") return JSON.stringify(view.controls ?? null);
    return part2 === "panel" ? view.panel?.body : view[part2];
  }
  var insertAfter = (id, elements) => ({
    action: "add_elements",
    params: { type: "insert_after", target_element_id: id, elements }
  });
  function controlsAction({ controls }, has) {
    const id = ELEMENT_IDS.controls;
    if (!controls) return { action: "delete_elements", params: { element_ids: [id] } };
    const element = controlsElement(controls);
    if (has.controls) return { action: "update_element", params: { element_id: id, element } };
    return insertAfter(has.panel ? PANEL_ID : ELEMENT_IDS.status, [element]);
  }
  function batchWrite(view, parts, has = { panel: false, controls: false }) {
    const actions = parts.map((part2) => {
      if (part2 === "settings")
        return { action: "partial_update_setting", params: { settings: settingsOf(view) } };
      if (part2 === "controls")
        return controlsAction(view, { ...has, panel: has.panel || parts.includes("panel") });
      if (part2 === "panel" && view.panel && !has.panel)
        return insertAfter(ELEMENT_IDS.status, panelElements(view.panel));
      return {
        action: "partial_update_element",
        params: { element_id: ELEMENT_IDS[part2], partial_element: { content: valueOf(view, part2) } }
      };
    });
    const data = { actions: JSON.stringify(actions) };
    return { kind: "batch", parts, method: "POST", route: `${CARD}/batch_update`, data };
  }
  var streamWrite = (view, part2) => ({
    kind: "stream",
    parts: [part2],
    method: "PUT",
    route: `${CARD}/elements/*/content`,
    elementId: ELEMENT_IDS[part2],
    data: { content: valueOf(view, part2) || " " }
  });
  var settingsWrite = (view) => ({
    kind: view.streaming ? "reopen" : "settings",
    parts: view.streaming ? [] : ["settings"],
    method: "PATCH",
    route: `${CARD}/settings`,
    data: { settings: JSON.stringify(settingsOf(view)) }
  });

  // card/feishu/strays.ts
  async function closeStray(entity3, status, { erasesText = false } = {}) {
    const view = { content: "", status: grey(status), summary: status, streaming: false };
    const batches = [erasesText ? ["content", "status"] : ["status"]];
    if (entity3.hasButton) batches.push(["controls"]);
    entity3.list();
    const ending = settingsWrite(view);
    const writes = [ending, ...batches.map((parts) => batchWrite(view, parts))];
    for (const write of writes) {
      let result = await entity3.write(write);
      if (!result.ok && result.trouble === "expired") result = await entity3.write(write);
      if (result.ok) continue;
      if (stopsEverything(result)) return entity3.unlist("leave"), result;
      if (result.trouble === "gone") break;
      if (write === ending) writes.push({ ...ending });
    }
    entity3.unlist("forget");
    return void 0;
  }

  // card/host/resumed-jobs.ts
  var POLL_MS = 2e3;
  var WAIT_MS = 18e4;
  var KEPT_MESSAGES = 1e3;
  async function eventually(ask) {
    try {
      for (let waitedMs = 0; waitedMs < WAIT_MS; waitedMs += POLL_MS) {
        const answer = await ask();
        if (answer !== void 0) return answer;
        await new Promise((resolve) => setTimeout(resolve, POLL_MS).unref());
      }
    } catch {
    }
    return false;
  }
  function hasRunSinceStart({ status, abortedLastRun, startedAt = 0, updatedAt = 0 }) {
    const isAtWork = status === "running" && abortedLastRun === false;
    return (isAtWork ? Math.max(startedAt, updatedAt) : startedAt) > THIS_PROCESS.startedAt;
  }
  var ResumedJobs = class {
    constructor(sdk) {
      this.sdk = sdk;
    }
    sdk;
    /** The first that were dispatched since the load. From 2026.9 on, one that was still waiting comes again. */
    messageIds = /* @__PURE__ */ new Set();
    noteDispatch(messageId) {
      if (messageId && this.messageIds.size < KEPT_MESSAGES) this.messageIds.add(messageId);
    }
    /** For a job that was waiting behind another. Never rejects. */
    isDispatchedAgain({ messageId }) {
      return eventually(() => this.messageIds.has(messageId) || void 0);
    }
    /** Resolves once OpenClaw has started the session again, or has given its run up. Never rejects. */
    isRunResumed({ agentId, sessionKey, messageId }, cfg) {
      return eventually(async () => {
        const entry = await readSession({ cfg, agentId, sessionKey }, this.sdk) ?? {};
        if (hasRunSinceStart(entry) || this.messageIds.has(messageId)) return true;
        return entry.status === "running" ? void 0 : false;
      });
    }
  };

  // card/model/answers.ts
  var plain = (text2) => text2.normalize("NFKC").trim().toLowerCase();
  var SEPARATORS = /[\s,;、，；]+/;
  function optionNamed({ options }, text2) {
    const said = plain(text2);
    const byLabel = options.findIndex(({ label }) => plain(label) === said);
    const byNumber = Number(/^(\d)[.。、)]?$/.exec(said)?.[1]) - 1;
    return byLabel < 0 && options[byNumber] ? byNumber : byLabel;
  }
  function answerFrom(question, text2) {
    const whole = optionNamed(question, text2);
    if (whole >= 0) return [whole];
    const parts = text2.trim().split(SEPARATORS);
    const named = parts.map((part2) => optionNamed(question, part2));
    return question.isMultiple && !named.includes(-1) ? [...new Set(named)] : text2.trim();
  }
  var changed = (questions, index, change2) => questions.map((question, at) => at === index ? { ...question, ...change2 } : question);
  var openQuestions = (questions) => questions.filter(({ answer }) => answer === void 0);
  var NO_ANSWER = "(not answered)";
  function withTyped(questions, text2) {
    const open = openQuestions(questions);
    const lines = text2.split("\n").filter((line3) => line3.trim() !== "");
    const words2 = text2.trim().split(SEPARATORS);
    const isWordEach = words2.length === open.length && open.every((question, index) => !question.isMultiple && optionNamed(question, words2[index] ?? "") >= 0);
    const isOwnWords = open[0] !== void 0 && typeof answerFrom(open[0], text2) === "string";
    const single = isOwnWords ? open.map((_, index) => index === 0 ? text2 : NO_ANSWER) : [text2];
    const parts = isWordEach ? words2 : lines.length === open.length ? lines : single;
    return questions.map((question) => {
      const part2 = parts[open.indexOf(question)];
      return part2 === void 0 ? question : { ...question, answer: answerFrom(question, part2) };
    });
  }
  var withSelection = (questions, { question, options, isAnswer }) => changed(questions, question, isAnswer ? { answer: options } : { ticked: options });
  var withoutAnswers = (questions) => questions.map((question) => ({ ...question, answer: void 0 }));
  function replyTo(questions) {
    const said = ({ answer = "" }) => typeof answer === "string" ? answer : answer.map((index) => index + 1).join(",");
    const [only, another] = questions;
    if (only && !another) return said(only);
    return questions.map((question) => `${question.id}: ${said(question).replace(/\s+/g, " ")}`).join("\n");
  }

  // card/model/lists.ts
  var upsert = (list2, item) => list2.some(({ id }) => id === item.id) ? list2.map((kept) => kept.id === item.id ? item : kept) : [...list2, item];

  // card/model/secrets/names.ts
  var SURE = /(?:pass(?:w(?:or)?d|phrase|code)|secret|token|credential|(?:api|app|access|secret|private|auth|master|license|send|aes)key|(?:require|store|key|ssh|db|pg|root|admin|user)pass|(?:db|user|root|admin|login)pwd|(?:bind|root)pw|masterauth)\d*$|^(?:pass|pwd?|passwords|psw|pswd|psk|credentials|creds|mima|cvv|totp|otp|pincode)\d*$/;
  var MAYBE = /^(?:keys?|tokens|secrets|auth|authorization|code|sig|sign|signature|session|j?sessionid|phpsessid|sid|ticket|salt|jwt|bearer|pat|ak|sk|tk|pin|seed)\d*$/;
  var KEY_OF = /^(?:api|app|access|secret|private|priv|auth|master|admin|license|encrypt|encryption|signing|sign|aes|account|client|subscription|shared|preshared|mch|pay|service|session)$/;
  var NOT_SECRET_OF = /^(?:public|pub|primary|foreign|sort|partition|cache|object|image|file|host|idempotency|issue|project|doc|document|folder|node|obj|sheet|spreadsheet|wiki|parent|page|next|max|eos|bos|pad|exit|error|status|ask|skip|has|is|use|first|second|fastcgi|uwsgi)$/;
  var ABOUT = /^(?:file|path|dir|ur[il]|endpoint|name|type|kind|mode|method|format|len|length|size|count|limit|usage|used|min|max|ttl|timeout|lifetime|age|expir\w*|policy|enabled?|required?|reset|prompt|field|header|prefix|env|ref|stdin|helper|provider|store|source|rate|authentication|encryption|version|id|ids|at|days|budget)$/;
  var wordsOf = (name) => name.replace(/([a-z\d])([A-Z])/g, "$1 $2").toLowerCase().split(/[^a-z\d]+/).filter(Boolean);
  function secrecyOf(name) {
    const words2 = wordsOf(name);
    const at = words2.findLastIndex((word2) => SURE.test(word2) || MAYBE.test(word2));
    const [before = "", word = "", after] = [words2[at - 1], words2[at], words2.slice(at + 1)];
    if (word === "secret" && after.join() === "id") return "maybe";
    if (at < 0 || after.some((later) => ABOUT.test(later))) return void 0;
    if (before === "no" || NOT_SECRET_OF.test(before) && !/^(?:passw|secret)/.test(word)) return void 0;
    const isShouted = words2.length > 1 && name === name.toUpperCase() && after.length === 0;
    const isKey = word === "key" && (KEY_OF.test(before) || isShouted);
    return SURE.test(word) || isKey || isShouted && /^(?:auth|pat|ak|sk|pin)$/.test(word) ? "sure" : "maybe";
  }

  // card/model/secrets/programs.ts
  var { raw: raw2 } = String;
  var ARGS = raw2`(?:[^\n|;&]|\\\n){0,240}?`;
  var BETWEEN = raw2`(?: |["'], ?["'])`;
  var PROMPTING = raw2`\b(?:sudo -\w?S|(?:ch|smb)?passwd|su|kinit)\b`;
  var FROM_INPUT = "--(?:password-stdin|with-token|passphrase-fd)";
  var OTHER_P = "mkdir|mktemp|[sr]?cp|rsync|tar|unzip|zip|install|patch|git|grep|tsc|npx|nx|cargo|conda|uv|virtualenv|pytest|compose|kubectl|minikube|systemctl|journalctl|java|javac|nmap";
  var CLIENT_FLAGS = [
    [raw2`mysql\w{0,8}|mariadb[\w-]{0,8}|obclient|7z[az]?|(?:un)?rar`, raw2`-h?p(?!\s)`],
    [
      raw2`sshpass|mongo\w{0,8}|(?:docker|podman|nerdctl|helm registry|oc|az|cf) login|beeline|useradd|usermod|jmeter|rabbitmqadmin`,
      "-p ?"
    ],
    [raw2`(?:redis|valkey)-(?:cli|benchmark)`, "-a ?"],
    [raw2`sqlcmd|bcp|[io]sql|mosquitto_[ps]ub|ipmitool|(?:un)?zip|ssh-keygen`, "-[PN] ?"],
    [raw2`ldap\w{3,6}|gsql|security add-\w+-password`, "-[wW] "],
    [raw2`snmp\w{3,8}`, "-[cAX] "],
    [raw2`openssl|ossutil\d{0,2}|obsutil`, "-[kK][ =]"],
    [raw2`coscmd`, "-s "],
    [raw2`frp[cs]`, "-t "],
    [raw2`gh secret set`, "(?:-b|--body) "]
  ];
  var POSITIONAL = [
    raw2`htpasswd -\w{0,4}b\w{0,4} (?:\S{1,200} ){1,2}(?=\S+(?:\s*$|\s[|&;>]))`,
    raw2`rabbitmqctl (?:add_user|change_password|authenticate_user) \S{1,64} `,
    raw2`net use (?:\w: )?\\\\\S{1,200} (?:/\S{1,100} ){0,3}(?!/)`,
    raw2`net user \S{1,64} (?!/)`,
    raw2`mc (?:alias set|config host add) (?:\S{1,200} ){3}`,
    raw2`mysqladmin ${ARGS}password `,
    raw2`ConvertTo-SecureString (?:-String )?`,
    raw2`(?:vault login|wpa_passphrase \S{1,64}) `,
    raw2`user \w{1,40} using |snmp-\w{1,10} community (?:read |write )?`
  ];

  // card/model/secrets/providers.ts
  var { raw: raw3 } = String;
  var PREFIXES = [
    // Models and search
    raw3`sk[-_]|[rp]k_(?:live|test)_|gsk_|xai-|pplx-|hf_|r8_|nvapi-|tvly-|jina_|fw_|pcsk_|lsv2_|bce-v3/|ms-(?=[\da-f]{8}-)|app-(?=\w{24}\b)`,
    // Code and packages
    raw3`gh[pousr]_|github_pat_|gl(?:pat|dt|rt|ptt|cbt|oas)-|npm_|pypi-|dckr_pat_|ATATT|sq[apu]_|pat_`,
    // Clouds
    raw3`A[KS]IA|AIza|ya29\.|GOCSPX-|LTAI|AKID|AKLT|AKTP|ALTAK|JDC_|HPUA|STS\.|do[opr]_v1_|hv[sb]\.|dp\.(?:st|pt)\.|dapi|sbp_|glsa_|glc_|tskey-`,
    // Chat, mail and other services
    raw3`xox[a-z]-|xapp-|[tu]-(?=[\w.]{30})|SEC(?=[\da-f]{40})|SCT\d|SG\.|whsec_|shp(?:at|ss|ca)_|ntn_|secret_|lin_api_|PMAK-|sntry[su]_|figd_|AGE-SECRET-KEY-`
  ].join("|");
  var WEBHOOKS = [
    raw3`/open-apis/bot/(?:v2/)?hook/|/(?:webhook/event|trigger-webhook)/`,
    raw3`/webhook/(?:send|upload_media)\?key=`,
    raw3`hooks\.slack\.com/\w{1,12}/|discord(?:app)?\.com/api/webhooks/|/IncomingWebhook/|api\.day\.app/`
  ].join("|");

  // card/model/secrets/values.ts
  var REFERENCE = new RegExp(
    [
      // Variables: of shells, of Windows, of templates
      /\$[a-z_]+\d?$|\$\d$|\$[{(]|\$env:|%\w+%$|\{\{|\{\w*\}$/,
      // Placeholders
      /<[^<>]*>$|[<[][a-z_]*\]?$|\*+$|x{3,}$|\.{3}|…|your[_-]/,
      // Code: a property, a call, an argument passed on
      /(?:os|process|env|self|this|config|settings|args|req|request)\.[a-z_]/,
      /[a-z_][a-z_.]*[([](?:["')]|(?:[a-z_]*|\d{1,3})[),]?$)/,
      /(?:api|access|secret|private|auth|app|client|db|refresh)_(?:key|token|secret|password)$/,
      // What follows the closing quote of `"password="`
      /\s/
    ].map(({ source }) => `^(?:${source})`).join("|"),
    "i"
  );
  var PATH = /^(?:(?:~|\.{1,2})\/|\/(?:[a-z.][a-z\d_.-]*|[A-Z][a-z]{3,})(?:\/|$)|[A-Z]:[\\/]|https?:\/\/)/;
  var FILE = /^[\w./-]+\.(?:md|txt|json|ya?ml|toml|env|pem|key|crt|pub|xlsx?|docx?|pdf|csv|log|py|[jt]s|sh|go|conf|png|zip|html?|xml|sql|java|vue|tsx)$/;
  var STATE = /^(?:true|false|yes|no|on|off|none|null|nil|undefined|unset|set|empty|ok|[01]|str|string|text|required|optional|missing|invalid|incorrect|wrong|expired|valid|revoked|unknown|denied|failed|enabled|disabled|configured|changed|updated|hidden|redacted|password|passwd|pwd?|token|bearer|basic|include|await|new)$/i;
  var PLAIN_WORDS = /^[A-Z]?[a-z]{1,15}(?:[_.-][a-z]+)*$|^[A-Z]{1,15}(?:_[A-Z]+)*$/;
  var MEASURE = /^(?:\d{4}-\d\d-\d\d.*|v?\d+(?:[.,:-]\d+)+\w?|\d+(?:[a-z]{1,2}|-?(?:bits?|days?))|(?:sha|aes|rsa|md|[hre]s|base|utf|oauth|ed|argon|pbkdf)-?\d+(?:-?[a-z]{1,3})?)$/i;
  var NAME_OF_A_THING = /^-|^\/\/|^[\w.]+@[a-z\d]+\.[a-z.]+$|^[a-z]+(?:[/.-][a-z]+\d?)*[/-]\d{0,4}[a-z_]*$/;
  var classOf = (char) => /\d/.test(char) ? 0 : /[a-z]/.test(char) ? 1 : /[A-Z]/.test(char) ? 2 : 3;
  var isLiteral = (value2) => /[\p{L}\p{N}]/u.test(value2) && ![REFERENCE, PATH, STATE].some((pattern) => pattern.test(value2));
  var isPasswordLike = (value2) => value2.length >= 6 && /^[!-~]+$/.test(value2) && /[\d!@#$%^&*+]|^[a-z]{16,}$|^[A-Z]{16,}$|[a-z][A-Z].*[a-z][A-Z].*[A-Z]/.test(value2) && isLiteral(value2) && ![PLAIN_WORDS, MEASURE, FILE, NAME_OF_A_THING].some((pattern) => pattern.test(value2));
  var isOneWord = (value2) => isPasswordLike(value2) && /[a-z]/i.test(value2) && !/[./:=_(-]/.test(value2);
  function isRandom(value2) {
    if (!isLiteral(value2) || FILE.test(value2)) return false;
    if (/^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i.test(value2)) return true;
    return value2.split(/[^A-Za-z\d]/).some((run) => {
      const classes = Array.from(run, classOf);
      const changes = classes.filter(
        (now2, at) => at > 0 && now2 !== classes[at - 1] && (now2 !== 1 || classes[at - 1] !== 2)
      );
      return run.length >= 8 && (changes.length >= 4 || run.length >= 14 && /\d/.test(run));
    });
  }
  function isUnmistakable(value2) {
    if (!isPasswordLike(value2) || /[/:=(]|^[a-z]{2,3}_/.test(value2)) return false;
    const isComplex = [/[A-Za-z]/, /\d/, /[!@#$%^&*]/].every((has) => has.test(value2));
    return isComplex || isRandom(value2);
  }
  var isPlainWords = (value2) => PLAIN_WORDS.test(value2) || MEASURE.test(value2);

  // card/model/secrets/wording.ts
  var { raw: raw4 } = String;
  var ABOUT2 = "ticket|rule|policy|field|column|file|name|length|version|format|algorithm|endpoint|工单|规则|策略|字段|文件|长度|容量|版本|格式|算法|编号";
  var NAME2 = raw4`(?<![\w.-])((?:(?:api|app|access|secret|private|license) (?=key|token|secret|access|pass))?[\w.-]{1,80})`;
  var CLOSE = raw4`[\\"'\x60\]*】]{0,3}`;
  var GAP = raw4`[ \t]{0,16}`;
  var CHINESE_NAME = "密码|密碼|口令|密钥|秘钥|密匙|金鑰|私钥|令牌|(?<!会计|记账)凭证(?![号 ])|凭据|授权码|验证码|访问码|提取码|解压码|激活码|パスワード|비밀번호";
  var SPOKEN_OF = raw4`(?:(?:\b|_(?!token))(?:pass(?:word|phrase|code|wd)|pwd|secret|token|credentials|pin|(?:one-time|verification|security) code|(?:api|access|secret|license)[ _-]?key)\b|${CHINESE_NAME})`;
  var NOT_AN_ID = raw4`(?<!(?:(?:[\W_]|request|log|trace|user)(?<!(?:secret|key|token)[\W_]?)id|编号)(?:\\?["'])? ?[:：=是为]?${GAP}\\?["']?)`;
  var IS = raw4`(?<!(?:${ABOUT2}) ?)(?:\b(?:is|are|was|to|as|now)\b|[是为為成即]了?)`;

  // card/model/secrets/kinds.ts
  var { raw: raw5 } = String;
  var lead = (source, flags = "gi") => new RegExp(source, flags);
  var value = (source) => new RegExp(source, "dy");
  var QUOTED = raw5`\\"((?:[^"\\\n]|\\[^"])*)|"((?:[^"\\\n]|\\.)*)|'([^'\n]*)|\x60([^\x60\n]*)|[“「]([^”」\n]*)`;
  var BARE = raw5`(?:[^\s"'\x60&;,.)}<\\\u3000-\u9fff\uff00-\uffef]|[&;,](?![\w. -]{1,40}=|[\s&"']|$)|[.)}\\](?![\s"',:;)}]|$)|<(?!/))+`;
  var WORD = value(`${QUOTED}|${BARE}`);
  var TOKEN2 = value(raw5`[\w.~+/=:%-]*[\w=]`);
  var byName = (sure, maybe = isRandom) => ([, name = ""]) => {
    const secrecy = secrecyOf(name);
    return secrecy && (secrecy === "sure" ? sure : maybe);
  };
  var standsAlone = (found, rest) => isLiteral(found) && !new RegExp("^\\d{1,3}$|^.$|^\\p{Script=Han}|^[A-Z]\\w+\\[\\w+\\]$", "u").test(found) && !/^ \(\d/.test(rest) && !(isPlainWords(found) && /^:? [\w(/]/.test(rest));
  var notAFlag = (found) => isLiteral(found) && !/^[-<>|]|^\d\d?$|^\d+:\d+$/.test(found);
  var KINDS2 = {
    assignment: {
      lead: lead(
        raw5`${NAME2}${CLOSE}(?:: ?str(?:ing)?)?${GAP}(?:=>|:=|\?=|===?(?= ?["'])|=(?!=)|%3D)(?: {1,16}(?![\w-]{1,40}=))?`
      ),
      testFor: byName(isLiteral)
    },
    field: {
      // `/etc/passwd:` is a file, unless the slash begins a flag in the manner of Windows. `token:user:1` is a path too.
      lead: lead(
        raw5`(?<!\S/|[a-z]:)${NAME2}${CLOSE}${GAP}[:：](?![:=]|//|[a-z]{1,20}:|\d{1,6}:)\*{0,2}${GAP}(?:\[(?=["']))?`
      ),
      testFor: byName(standsAlone)
    },
    flag: { lead: lead(raw5`(?<![\w-])--?([a-z][\w.-]{0,60})[ \t]{1,16}`), testFor: byName(notAFlag) },
    setter: {
      lead: lead(raw5`\b(?:set|setx|setenv|ENV)(?: -{1,2}\w{1,10}){0,2} ["']?([\w.:/@-]{1,120})["']? `),
      testFor: byName((found, rest) => notAFlag(found, rest) && standsAlone(found, rest))
    },
    argument: { lead: lead(raw5`${NAME2}(?:\(|["'], ?)(?=["'])`), testFor: byName(isPasswordLike) },
    element: {
      lead: lead(raw5`<([\w:.-]{1,60})>(?:<!\[CDATA\[)?`),
      value: value(raw5`[^<\]\n]+`),
      testFor: byName(isLiteral)
    },
    nameThenValue: {
      lead: lead(raw5`${NAME2}["']?,?\s{1,20}(?:--)?["']?value["']?[=: ] ?`),
      testFor: byName(isLiteral)
    },
    nextWord: {
      // `get secret` goes on with a name. A network device's config says first how the value is kept.
      lead: lead(
        raw5`(?<!(?:get|describe|delete|edit) (?=secret))${NAME2}${CLOSE}[ \t]{1,16}(?:(?:\||->|→|(?<=(?:secret|password) )\d |simple |[a-z-]{0,20}cipher )${GAP})?`
      ),
      testFor: byName(isPasswordLike, () => false)
    },
    nameIs: {
      lead: lead(raw5`${NAME2}${CLOSE} ?(?:(?:set|changed) |的值|[改设换])?${IS}[:：]?${GAP}`),
      testFor: byName(isPasswordLike, isOneWord)
    },
    sentence: {
      lead: lead(
        raw5`(?:${IS}|[:：](?![a-z]{1,20}:))(?<=${SPOKEN_OF}[^\n。]{0,50})[:：*]{0,3}${GAP}${NOT_AN_ID}`
      ),
      test: isPasswordLike
    },
    nearby: {
      lead: lead(
        raw5`(?<![^\s"'\x60\u3000-\uffef])(?=[!#-&*-_a-~]{8})(?<=(?:${SPOKEN_OF}|\bkey\b|\blogin\b)[^\n。]{0,50})${NOT_AN_ID}`
      ),
      test: isUnmistakable
    },
    quotedNearby: {
      lead: lead(raw5`(?<![\w"'=])(?=["'][^\s"']{6})(?<=${SPOKEN_OF}[^\n。]{0,30})${NOT_AN_ID}`),
      value: value(raw5`["']([^\s"'\\]+)(?:\\[rn])?["']`),
      test: isOneWord
    },
    beforeItsName: {
      lead: lead(
        raw5`(?<![^\s\u3000-\uffef])(?=[!-~]{6,60} ?(?:(?:as|for|is) (?:the|a|your) (?:\w{1,20} )?|这个|作为|当作?)${SPOKEN_OF})`
      ),
      test: isPasswordLike
    },
    chineseLabel: {
      lead: lead(raw5`(?:${CHINESE_NAME})${CLOSE}${GAP}[:：=]\*{0,2}${GAP}`),
      test: standsAlone
    },
    chineseWord: { lead: lead(raw5`(?:${CHINESE_NAME})${CLOSE}${GAP}[|（(]?${GAP}`), test: isPasswordLike },
    accountPair: {
      lead: lead(
        raw5`(?:[账帐][号户]/?密码|用户名/?密码|账密|登录信息|\bcredentials?|\blog ?in(?: with| as)?)[是为:： ]{0,3}[\w.@-]{1,40} ?[/:] ?`
      ),
      test: isPasswordLike
    },
    afterAdmin: { lead: lead(raw5`(?<![!-~])(?:root|admin|administrator|sa)(?: ?/ ?|[:，])`), test: isOneWord },
    authorization: {
      lead: lead(
        raw5`\bauthorization${CLOSE}${GAP}(?:[:=]|,(?<=["'-]authorization\W{1,5}))${GAP}\\?["']?(?:(?:bearer|basic|token|bot|api-?key|key|appcode)[ ;]{1,2})?`
      ),
      test: standsAlone
    },
    bearer: { lead: lead(raw5`\bBearer `), value: TOKEN2, test: isPasswordLike },
    cookie: {
      lead: lead(
        raw5`(?:\bcookies?${CLOSE}${GAP}[:=]|--cookie|\bcurl\b${ARGS} -b)${GAP}\\?["']?(?=[\w.-]{1,60}=)`
      ),
      value: value(raw5`(?:="[^"\n]*"|[^\n"'])+`)
    },
    urlPassword: {
      // A password may hold a slash or an @ as it stands. Digits before a slash are a port.
      lead: lead(raw5`://[^\s/:"']{0,100}:(?!\d{1,5}[/?])`),
      value: value(raw5`[^\s"']{1,200}(?=@[\w[])`)
    },
    urlToken: {
      lead: lead(raw5`\bhttps?://`),
      value: value(raw5`[^\s/:"']{1,200}(?=@|:x-oauth)`),
      test: (found) => isPasswordLike(found) || found.length >= 12 && /[A-Z]/.test(found) && isLiteral(found)
    },
    goDsn: {
      lead: lead(raw5`(?<![\w-])\w{1,40}:(?=\S{1,100}@(?:tcp|unix)\()`),
      value: value(raw5`\S{1,100}(?=@(?:tcp|unix))`)
    },
    oracleLogin: {
      lead: lead(raw5`(?:\b(?:sqlplus|expdp|impdp|disql|rman target)(?: -\w)? |:thin:)\w{1,40}/`),
      value: value(raw5`\S+`)
    },
    keyCalledAnId: {
      // Weather and map services. The public ids of Feishu, WeChat and Azure apps have other shapes.
      lead: lead(raw5`(?<![a-z])app_?id${CLOSE}${GAP}[:=]${GAP}\\?["']?`),
      value: value(raw5`[\da-fA-F]{32}\b`)
    },
    webhook: { lead: lead(WEBHOOKS) },
    clientFlag: {
      lead: lead(
        CLIENT_FLAGS.map(
          ([programs, flag]) => raw5`\b(?:${programs})(?=${BETWEEN})${ARGS}[ "']${flag.replace(/ (?=\??$)/, BETWEEN)}`
        ).join("|"),
        "g"
      ),
      test: notAFlag
    },
    flagAfterUser: {
      lead: lead(
        raw5`(?<!sudo) (?:-[uU] ?|--user(?:name)?[ =]|/u:)[\w.@\\-]{1,60}(?= )${ARGS} (?:-[pP] ?|/p:)`,
        "g"
      ),
      test: (found) => isPasswordLike(found) && /[a-z]/i.test(found) && !found.includes("/")
    },
    anyProgramsFlag: {
      lead: lead(raw5` (?:(?:--?|/)[a-z]?pw?|-W) (?<!\b(?:${OTHER_P}) [^\n|;&]{0,120})`, "g"),
      test: isOneWord
    },
    userAndPassword: {
      lead: lead(
        raw5`\b(?:curl|wget|https?|lftp|smbclient|etcdctl|ab|skopeo)(?= )${ARGS} (?:-[a-zA-Z]{0,4}[uU] ?|-[aA] |--(?:proxy-user|user|auth|creds)[= ])["']?[^\s:,%"']{0,100}[:,%]`,
        "g"
      )
    },
    apiKeyAsUser: {
      lead: lead(raw5`\bcurl ${ARGS}-u ["']?`, "g"),
      value: value(raw5`[\w-]+(?=:["']?(?:\s|$))`),
      test: isPasswordLike
    },
    positional: { lead: lead(raw5`\b(?:${POSITIONAL.join("|")})`, "g"), test: notAFlag },
    piped: {
      lead: lead(
        raw5`\b(?:echo|printf)(?: -[ne])?(?: ["']%s(?:\\n)?["'])? (?=[^\n|]{1,300}\| ?(?:(?:sudo )?${PROMPTING}|[^\n|]{0,120}${FROM_INPUT})|["']?\w{1,40}:[^\n|]{1,100}\| ?base64)`,
        "g"
      )
    },
    hereString: { lead: lead(raw5`(?:${PROMPTING}|${FROM_INPUT})${ARGS}<<< ?`, "g") },
    intoItsFile: {
      lead: lead(
        raw5`\b(?:echo|printf)(?: -[ne])? (?=[^\s>]{1,300} ?>>? ?\S{0,80}?([\w.-]{1,60})(?:\s|$))`,
        "g"
      ),
      testFor: byName(isPasswordLike)
    },
    sql: {
      lead: lead(
        raw5`\bIDENTIFIED (?:WITH \w{1,40} )?BY |\bPASSWORD ?\(?(?=\\?')|\bSET PASSWORD FOR \S{1,100} ?= ?(?=')`
      )
    },
    redisAuth: { lead: lead(raw5`\bAUTH (?:[a-z]{1,20} )?`, "g"), test: isPasswordLike },
    loginCall: {
      lead: lead(
        raw5`(?:\bauth ?= ?|BasicAuth|\.login|\.auth|getConnection|Credentials?)\((?:[^\n(),]{1,200}, ?){1,2}(?=["'][^\n,]{1,100}\))`,
        "g"
      )
    },
    connectionArgument: {
      lead: lead(raw5`, ?(?=["'])(?<=(?:connect|log_?in|smtp|imap|ftp|auth)\w{0,12}\([^\n()]{1,160})`),
      test: isOneWord
    },
    privateKey: {
      lead: lead(raw5`-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----`, "g"),
      value: value(raw5`[^]+?(?=-----END |$)`),
      test: () => true
    },
    providerToken: {
      lead: lead(raw5`(?<![A-Za-z\d])(?=(?:${PREFIXES})[\w.+/=-]{10})`, "g"),
      value: value(raw5`(?:bce-v3/[\w-]+/)?[\w.+=-]*[\w=]`),
      test: (found) => isRandom(found) || /^(?:A[KS]IA|LTAI|AKID)\w{12,}$|^(?:sk-|gh._)[A-Za-z\d]{16,}$/.test(found)
    },
    shapedToken: {
      // A JWT, a Telegram bot's token, a Zhipu key, a password's hash.
      lead: lead(
        raw5`(?<![\w-])(?=eyJ[\w-]{6,600}\.|(?:bot)?\d{8,10}:[\w-]{30}|[\da-f]{32}\.\w{16}\b|\$(?:2[aby]|[156y]|apr1)\$\S{20})`,
        "g"
      ),
      value: value(raw5`[\w.:$/-]+`),
      test: () => true
    },
    bareKey: {
      // Not within a path or an address, where such runs are ids, not a digest, which has one case, and not a name in code.
      lead: lead(raw5`(?<![^\s"'\x60\u3000-\uffef])(?=[A-Za-z\d]{30,64}(?![\w/+=-]|\.\w))`, "g"),
      value: TOKEN2,
      test: (found) => [/[a-z]/, /[A-Z]/, /\d/].every((has) => has.test(found)) && (found.match(/[A-Z][a-z]{3}/g) ?? []).length < 4
    }
  };

  // card/model/redact.ts
  var MASK = "***";
  var LONG_VALUE = 300;
  var CHARS_BEFORE = 4e3;
  var CHARS_AFTER = { byForm: 2 * LONG_VALUE, byValue: 8e3 };
  var LINE_SLACK_CHARS = 1e3;
  function* rangesOf(text2, { lead: lead2, value: value2 = WORD, test = isLiteral, testFor }) {
    lead2.lastIndex = 0;
    for (let match; match = lead2.exec(text2); ) {
      value2.lastIndex = lead2.lastIndex;
      if (match[0] === "") lead2.lastIndex++;
      const isSecret = testFor ? testFor(match) : test;
      const range = isSecret && value2.exec(text2)?.indices?.findLast(Boolean);
      if (!range) continue;
      const [from, to] = range;
      const isFound = isSecret(text2.slice(from, Math.min(to, from + LONG_VALUE)), text2.slice(to, to + 4));
      if (isFound) yield range;
      if (isFound || to - from > LONG_VALUE) lead2.lastIndex = Math.max(lead2.lastIndex, to);
    }
  }
  function* occurrences(text2, secret) {
    for (let at = text2.indexOf(secret); at >= 0; at = text2.indexOf(secret, at + secret.length)) {
      yield [at, at + secret.length];
    }
  }
  var knownByForm = (text2) => Object.values(KINDS2).flatMap((kind) => [...rangesOf(text2, kind)]);
  var secretsIn = (text2) => knownByForm(text2).map((range) => text2.slice(...range));
  var knownByValue = (text2, secrets) => secrets.flatMap((secret) => [...occurrences(text2, secret)]);
  function masked(text2, ranges, mask, start = 0) {
    let [result, done] = ["", start];
    for (const [from, to] of ranges.sort(([a], [b]) => a - b)) {
      if (to <= start || from >= text2.length) continue;
      if (from > done || result === "") result += text2.slice(done, from) + mask;
      done = Math.max(done, to);
    }
    return result + text2.slice(done);
  }
  var maskValues = (text2, secrets, mask) => masked(text2, knownByValue(text2, secrets), mask);
  function redact(text2, secrets = [], { from = 0, to = text2.length, mask = MASK } = {}) {
    const offset = Math.max(0, from - CHARS_BEFORE);
    const ranges = [
      ...knownByForm(text2.slice(offset, to + CHARS_AFTER.byForm)),
      ...knownByValue(text2.slice(offset, to + CHARS_AFTER.byValue), secrets)
    ];
    return masked(text2.slice(offset, to), ranges, mask, from - offset);
  }
  var safeLine = (text2, max, secrets) => keepStart(oneLine(redact(text2, secrets, { to: max + LINE_SLACK_CHARS })), max);

  // card/model/requests.ts
  var DECISIONS = ["allow-once", "allow-always", "deny"];
  var approveCommand = (id, decision) => `/approve ${id} ${decision}`;
  var COMMAND_LIMITS = { chars: 1500, lines: 30 };
  var KEPT_OUTCOMES = 6;
  var pendingOf = (requests) => requests.filter(({ outcome }) => !outcome);
  function withRequest(requests, request) {
    const all = upsert(requests, request);
    const forgotten = all.filter(({ outcome }) => outcome).slice(0, -KEPT_OUTCOMES);
    return all.filter((kept) => !forgotten.includes(kept));
  }
  var LITERAL = /^[\w@%+=:,./!#^-]+$/;
  var HOST_MASK = /\*\*\*|…/;
  function readableCommand(command, secrets) {
    const { chars, lines } = COMMAND_LIMITS;
    const start = command.slice(0, 2 * chars);
    const masked2 = [...secretsIn(start), ...secrets.filter((secret) => start.includes(secret))];
    const whole = redact(command, secrets, { to: start.length }).replaceAll("\\u{A}", "$&\n");
    const text2 = keepStart(whole.split("\n", lines).join("\n"), chars);
    if (text2 !== whole || start !== command) return { text: text2, gap: "cut" };
    const hidesMore = HOST_MASK.test(command) || masked2.some((secret) => !LITERAL.test(secret));
    return { text: text2, gap: hidesMore ? "masked" : void 0 };
  }
  var offeredDecisions = ({ decisions, gap }, isShown) => decisions.filter((decision) => decision === "deny" || isShown && !gap);
  var ANSWER_CHARS = 100;
  var answerInWords = ({ answer = "", options }, secrets) => typeof answer === "string" ? safeLine(answer, ANSWER_CHARS, secrets) : answer.map((index) => options[index]?.label).join(", ");

  // card/view/controls.ts
  var SHORT_ID = /^(?:\w+:)?.{0,8}/;
  var LABEL_CHARS = 20;
  var STYLES = { "allow-once": "primary", "allow-always": "default", deny: "danger" };
  var line = (text2) => markdown(void 0, text2);
  var hint = (text2) => line(grey(text2));
  function approvalBlocks(approval, { words: words2, detail, isGroup, mayApprove }) {
    const { id, text: text2, gap, isForwarded, requester } = approval;
    const said = words2.approval;
    const decisions = mayApprove ? offeredDecisions(approval, detail) : [];
    const obstacle = !mayApprove ? said.notYours : detail ? gap && said.gaps[gap] : said.hidden;
    const commands = decisions.map((decision) => approveCommand(SHORT_ID.exec(id)?.[0] ?? id, decision));
    return [
      line(`**${said.title}**${requester ? ` · ${personTag(requester)}` : ""}`),
      ...detail && text2 ? [plainText(text2)] : [],
      ...obstacle ? [hint(`${obstacle}${isForwarded ? said.inDirectChat : said.inConsole}`)] : [],
      decisions.map((decision) => ({
        label: said.decide[decision],
        style: STYLES[decision],
        choice: { action: "decide", request: id, decision }
      })),
      ...commands.length > 0 ? [line([said.toType(isGroup), ...commands].map(grey).join("  \n"))] : []
    ];
  }
  function optionOffers({ options, isMultiple, ticked }, question, request, words2) {
    const select = (chosen, isAnswer) => {
      return { action: "select", request, question, options: chosen, isAnswer };
    };
    const offers = options.map(({ label }, index) => {
      const short2 = keepStart(label, LABEL_CHARS);
      if (!isMultiple) return { label: short2, style: "default", choice: select([index], true) };
      const isTicked = ticked.includes(index);
      const toggled = isTicked ? ticked.filter((other) => other !== index) : [...ticked, index].sort();
      return { label: `${isTicked ? "☑" : "☐"} ${short2}`, style: "default", choice: select(toggled, false) };
    });
    if (ticked.length === 0) return offers;
    return [...offers, { label: words2.questions.submit, style: "primary", choice: select(ticked, true) }];
  }
  function questionBlocks({ id, questions }, turn, { words: words2, isGroup }) {
    const blocks = questions.flatMap((question, index) => {
      const title = `**${escapeText(question.header)}** · ${escapeText(question.text)}`;
      if (question.answer !== void 0)
        return [line(`${title}  
✓ ${escapeText(answerInWords(question, turn.secrets))}`)];
      const options = question.options.map(
        ({ label, description }, at) => `${at + 1}. ${escapeText(label)}${description && ` ${grey(description)}`}`
      );
      return [line([title, "", ...options].join("\n")), optionOffers(question, index, id, words2)];
    });
    const open = openQuestions(questions);
    const howTo = words2.questions.toType(
      isGroup,
      open.length > 1,
      open.some(({ isMultiple }) => isMultiple)
    );
    return open.length > 0 ? [...blocks, hint(howTo)] : blocks;
  }
  function controlsOf(turn, style) {
    const { words: words2, isGroup, buttons } = style;
    const [request] = pendingOf(turn.requests);
    const blocks = request && turn.callCount > 0 ? [{ tag: "hr" }] : [];
    if (request?.kind === "approval") blocks.push(...approvalBlocks(request, style));
    if (request?.kind === "questions") blocks.push(...questionBlocks(request, turn, style));
    if (buttons?.mayStop && !turn.standby)
      blocks.push([
        { label: isGroup ? words2.stopInGroup : words2.stop, style: "default", choice: { action: "stop" } }
      ]);
    const elements = blocks.flatMap((block) => {
      if (!Array.isArray(block)) return [block];
      if (!buttons || block.length === 0) return [];
      return [buttonRow(block.map(({ choice, ...button }) => ({ ...button, value: buttons.valueOf(choice) })))];
    });
    const offers = buttons ? blocks.filter((block) => Array.isArray(block)).flat() : [];
    return { elements, choices: offers.map(({ choice }) => choice) };
  }

  // card/model/control-tokens.ts
  var TOKENS = ["NO_REPLY", "HEARTBEAT_OK"];
  var TOKEN3 = `(?:${TOKENS.join("|")})`;
  var TAIL_CHARS = 40;
  var DIRECTIVE = /\[\[ ?(?:reply_to_current|reply_to ?:[^\]\n]{0,100}|audio_as_voice) ?\]\] ?|^MEDIA:.*\n?/gim;
  var LEADING = new RegExp(String.raw`^\s{0,8}\*{0,3}${TOKEN3}\*{0,3}\s*`);
  var TRAILING = new RegExp(String.raw`\*{0,3}(?<![\w\x60])${TOKEN3}[*.。]{0,4}$`);
  var TRAILING_PART = /\*{0,3}(?<![\w`])(NO_[A-Z]*|HEARTBEAT_[A-Z]*|HEARTBE?A?)$/;
  var TRAILING_START = /\*{0,3}(?<![\w`])([A-Z][A-Z_]+)$/;
  var ENVELOPE = "action";
  var beginsToken = (text2) => TOKENS.some((token) => token.startsWith(text2));
  function isOnlyToken(text2) {
    if (text2.length > TAIL_CHARS) return false;
    const bare = text2.replace(/[\s*`"'{}:.!。]/g, "");
    if (!text2.trimStart().startsWith("{")) return beginsToken(bare) || TOKENS.includes(bare.toUpperCase());
    return ENVELOPE.startsWith(bare) || bare.startsWith(ENVELOPE) && beginsToken(bare.slice(ENVELOPE.length));
  }
  function withoutTokens(raw7, isUnfinished = false) {
    const text2 = raw7.replace(DIRECTIVE, "").replace(LEADING, "").trimEnd();
    if (isOnlyToken(text2)) return "";
    const from = Math.max(0, text2.length - TAIL_CHARS);
    const tail = text2.slice(from).replace(TRAILING, "").replace(
      isUnfinished ? TRAILING_START : TRAILING_PART,
      (all, word) => beginsToken(word) ? "" : all
    );
    return (text2.slice(0, from) + tail).trimEnd();
  }

  // card/model/passages.ts
  var ASIDE_BYTES = 360;
  var CODE_OR_TABLE = /```|~~~|\| ?:?-{3}|-{3}:? ?\||\n\n(?: {4}|\t)/;
  var LIST_ITEM = /(?:^ *|[:：.。] )(?:[-*+]|\d{1,3}[.)]) |^ *\d{1,3}、/gm;
  var HEADING_OR_QUOTE = /(?:^| )(?:#{1,6}|>) /;
  var HELD_WORDS = 3;
  var FLATTENED_FENCE = / (`{3,}\w*|~{3,}\w*)(?: |$)/g;
  var maySpanLines = (end) => end.replace(FLATTENED_FENCE, "").trim().split(" ", HELD_WORDS + 1).length > HELD_WORDS;
  var squash = (text2) => text2.replace(/\s+/g, "");
  function restAfter(text2, start) {
    const known = squash(start);
    if (!squash(text2).startsWith(known)) return void 0;
    let end = 0;
    for (let seen = 0; seen < known.length; end++) if (/\S/.test(text2.charAt(end))) seen++;
    return text2.slice(end);
  }
  var partsOf = memoized((passage) => {
    if (passage.role === "reply") return { written: passage.written, flattened: "" };
    const [written, reported] = [withoutTokens(passage.written), withoutTokens(passage.reported)];
    return { written, flattened: written === "" ? reported : restAfter(reported, written) ?? "" };
  });
  function textOf(passage) {
    const { written, flattened } = partsOf(passage);
    return written === "" ? flattened : written + flattened.replace(FLATTENED_FENCE, "\n$1\n").trimEnd();
  }
  var isDraft = ({ role, reported }) => role === "open" && reported === "";
  var readsAsAnswer = memoized((passage) => {
    const { role, written } = passage;
    if (role === "commentary" || role === "open" && written === "") return false;
    const text2 = textOf(passage);
    const hasBlocks = CODE_OR_TABLE.test(text2) || (text2.match(LIST_ITEM)?.length ?? 0) > 1;
    const isLong = wireBytes(text2) > ASIDE_BYTES;
    const hasLostBreaks = written === "" || maySpanLines(partsOf(passage).flattened);
    return hasLostBreaks ? isLong && !hasBlocks && !HEADING_OR_QUOTE.test(text2) : isLong || hasBlocks;
  });
  var isAside = (passage) => passage.role !== "reply" && !isDraft(passage) && !readsAsAnswer(passage);

  // card/model/turn.ts
  var NO_DRAFTS = {
    latest: "",
    isStale: false,
    closed: "",
    discarded: "",
    arePerMessage: false
  };
  var startTurn = (at, secrets = [], credentials = []) => ({
    secrets,
    credentials,
    startedAt: at,
    clock: at,
    activity: "waiting",
    compacting: false,
    plan: [],
    usage: {},
    tasks: [],
    requests: [],
    followUps: [],
    errors: [],
    drafts: NO_DRAFTS,
    choseSilence: false,
    reasoning: "",
    entries: [],
    callCount: 0,
    failedCount: 0,
    chatMessages: 0,
    wrappers: [],
    recentIds: [],
    callsAreSummaries: false
  });
  var callsOf = (turn) => turn.entries.filter((entry) => entry.kind === "call");
  var passagesOf = (turn) => turn.entries.filter((entry) => entry.kind === "text");
  var KEPT_CALLS = 20;
  var KEPT_ASIDES = 12;
  function addEntry(turn, entry) {
    const evicted = entry.kind === "call" ? callsOf(turn).at(-KEPT_CALLS) : passagesOf(turn).filter(isAside).at(-KEPT_ASIDES);
    return { ...turn, entries: [...turn.entries.filter((kept) => kept !== evicted), entry] };
  }
  var replaceEntry = (turn, old, entry) => ({
    ...turn,
    entries: turn.entries.map((kept) => kept === old ? entry : kept)
  });

  // card/model/disclosure.ts
  var NOTE_CHARS = 600;
  var NOTE_SOURCE_CHARS = 3e3;
  var REASONING_CHARS = 3e3;
  var MASK2 = "•••";
  var TELLING_CHARS = 4;
  var maskReply = (text2, credentials) => maskValues(text2, credentials, MASK2);
  function withoutSecretStart(text2, secrets, minChars) {
    let end = text2.length;
    for (const secret of secrets) {
      for (let at = Math.max(0, text2.length - secret.length); at < end && at <= text2.length - minChars; at++) {
        if (text2[at] === secret[0] && secret.startsWith(text2.slice(at))) end = at;
      }
    }
    return text2.slice(0, end);
  }
  var maskRemark = memoized(
    (passage, secrets) => redact(textOf(passage), secrets, { mask: MASK2 })
  );
  var holdBack = (masked2, { role }, { secrets, outcome }) => withoutSecretStart(masked2, secrets, role === "open" && !outcome ? 1 : TELLING_CHARS);
  function disclose(passage, turn) {
    const { secrets, credentials, outcome } = turn;
    if (passage.role === "reply" || passage.isDelivered && outcome)
      return maskReply(textOf(passage), credentials);
    if (!isDraft(passage)) return holdBack(maskRemark(passage, secrets), passage, turn);
    return holdBack(maskValues(withoutTokens(passage.written, !outcome), secrets, MASK2), passage, turn);
  }
  function contentOf(turn) {
    const passages = passagesOf(turn);
    const saidNoMore = (turn.outcome === "done" || turn.outcome === "yielded") && turn.errors.length === 0 && !passages.some((passage) => passage.role === "reply" || isDraft(passage));
    return passages.filter((passage) => !isAside(passage) || saidNoMore && passage.role !== "commentary");
  }
  function answerParts(turn) {
    const passages = contentOf(turn);
    const [earlier, draft] = passages.slice(-2);
    const parts = passages.map((passage) => disclose(passage, turn));
    if (!earlier || !draft || !isDraft(draft)) return parts;
    const [said, saying] = [textOf(earlier), textOf(draft)];
    if (said.startsWith(saying)) return parts.slice(0, -1);
    if (!saying.startsWith(said)) return parts;
    return [
      ...parts.slice(0, -2),
      `${parts.at(-2)}${disclose({ ...draft, written: saying.slice(said.length) }, turn)}`
    ];
  }
  var finalAnswer = ({ entries, credentials }) => entries.slice(entries.findLastIndex(({ kind }) => kind === "call") + 1).flatMap(
    (entry) => entry.kind === "text" && (entry.role === "reply" || entry.isDelivered) ? [entry] : []
  ).map((passage) => maskReply(textOf(passage), credentials)).join("\n\n");
  var errorText = ({ errors, secrets }, max) => keepStart(redact(errors.join("\n\n"), secrets, { to: 2 * max, mask: MASK2 }), max);
  function reasoningText({ reasoning, secrets, outcome }) {
    const from = boundary(reasoning, Math.max(0, reasoning.length - REASONING_CHARS));
    const text2 = redact(reasoning, secrets, { from, mask: MASK2 });
    return (from > 0 ? "…" : "") + withoutSecretStart(text2, secrets, outcome ? TELLING_CHARS : 1);
  }
  var maskNote = memoized((passage, secrets) => {
    const start = { ...passage, reported: passage.reported.slice(0, NOTE_SOURCE_CHARS) };
    return safeLine(textOf(start), NOTE_CHARS, secrets);
  });
  var noteText = (passage, turn) => holdBack(maskNote(passage, turn.secrets), passage, turn);
  function overflowsNote(turn, { id, text: text2 }) {
    const last = passagesOf(turn).at(-1);
    if (last?.role !== "open" || last.id !== id || last.written !== "") return false;
    return last.reported.length > NOTE_SOURCE_CHARS && text2.startsWith(last.reported.slice(0, NOTE_SOURCE_CHARS));
  }
  function processOf(turn) {
    const content = new Set(contentOf(turn));
    return turn.entries.flatMap((entry) => {
      if (entry.kind === "call") return [entry];
      const text2 = content.has(entry) ? "" : noteText(entry, turn);
      return text2 === "" ? [] : [{ kind: "note", text: text2, at: entry.at }];
    });
  }
  function latestNote(turn) {
    const last = passagesOf(turn).at(-1);
    return last && isAside(last) ? noteText(last, turn) : "";
  }
  var hasReply = (turn) => turn.errors.length > 0 || contentOf(turn).some((passage) => !isDraft(passage) || passage.isDelivered);

  // card/model/tool-catalog.ts
  var TOOL_GROUPS = ["command", "file", "web", "session", "other"];
  var CATALOG = [
    ["command", "💻", ["终端", "Terminal", "exec bash shell power_shell exec_command terminal"]],
    ["command", "⚙️", ["进程", "Process", "process bash_output kill_shell task_output task_stop"]],
    ["command", "🧮", ["运行代码", "Run code", "code code_execution"]],
    ["file", "📖", ["读取", "Read", "read read_file"]],
    ["file", "✍️", ["写入", "Write", "write write_file"]],
    ["file", "📝", ["编辑", "Edit", "edit multi_edit notebook_edit apply_patch"]],
    ["file", "🗂️", ["查找", "Find", "ls find grep glob"]],
    ["file", "🖼️", ["查看图片", "View image", "view_image image"], ["阅读 PDF", "Read PDF", "pdf"]],
    [
      "file",
      "📄",
      ["处理文档", "Work on document", "feishu_doc"],
      ["读取文档", "Read document", "feishu_doc.read .list_blocks .get_block"],
      ["新建文档", "Create document", "feishu_doc.create"],
      ["写入文档", "Write document", "feishu_doc.write .append .insert"],
      ["修改文档", "Edit document", "feishu_doc.update_block .color_text"],
      ["删除文档内容", "Delete from document", "feishu_doc.delete_block"],
      ["插入表格", "Insert table", "feishu_doc.create_table .create_table_with_values"],
      [
        "修改表格",
        "Edit table",
        "feishu_doc.write_table_cells .insert_table_row .insert_table_column .delete_table_rows .delete_table_columns .merge_table_cells"
      ],
      ["插入图片", "Insert image", "feishu_doc.upload_image"],
      ["插入附件", "Attach file", "feishu_doc.upload_file"]
    ],
    [
      "file",
      "📊",
      ["读取多维表格", "Read Base", "feishu_bitable_get_meta feishu_bitable_list_fields"],
      ["查询多维表格", "Query Base", "feishu_bitable_list_records feishu_bitable_get_record"],
      ["新建多维表格", "Create Base", "feishu_bitable_create_app"],
      ["添加多维表格字段", "Add Base field", "feishu_bitable_create_field"],
      ["添加多维表格记录", "Add Base record", "feishu_bitable_create_record"],
      ["更新多维表格", "Update Base", "feishu_bitable_update_record"]
    ],
    [
      "file",
      "📚",
      ["使用知识库", "Use wiki", "feishu_wiki"],
      ["浏览知识库", "Browse wiki", "feishu_wiki.spaces .nodes .get"],
      ["搜索知识库", "Search wiki", "feishu_wiki.search"],
      ["新建知识库页面", "Create wiki page", "feishu_wiki.create"],
      ["移动知识库页面", "Move wiki page", "feishu_wiki.move"],
      ["重命名知识库页面", "Rename wiki page", "feishu_wiki.rename"]
    ],
    [
      "file",
      "☁️",
      ["使用云盘", "Use Drive", "feishu_drive"],
      ["浏览云盘", "Browse Drive", "feishu_drive.list .info"],
      ["新建文件夹", "Create folder", "feishu_drive.create_folder"],
      ["移动文件", "Move file", "feishu_drive.move"],
      ["删除文件", "Delete file", "feishu_drive.delete"],
      ["查看评论", "Read comments", "feishu_drive.list_comments .list_comment_replies"],
      ["添加评论", "Add comment", "feishu_drive.add_comment"],
      ["回复评论", "Reply to comment", "feishu_drive.reply_comment"]
    ],
    [
      "file",
      "🔑",
      ["管理协作者", "Manage sharing", "feishu_perm"],
      ["查看协作者", "List collaborators", "feishu_perm.list"],
      ["添加协作者", "Add collaborator", "feishu_perm.add"],
      ["移除协作者", "Remove collaborator", "feishu_perm.remove"]
    ],
    ["web", "🔎", ["搜索", "Search", "web_search x_search"]],
    ["web", "🌐", ["网页", "Fetch", "web_fetch"]],
    ["web", "🧭", ["浏览器", "Browser", "browser"]],
    ["session", "🤖", ["子任务", "Subtask", "sessions_spawn subagents sub_agent agents_wait task agent"]],
    [
      "session",
      "🧵",
      [
        "会话",
        "Session",
        "sessions sessions_list sessions_history sessions_search sessions_send session_status agents_list conversations_list conversations_send conversations_turn"
      ]
    ],
    ["session", "✉️", ["消息", "Message", "message"], ["提问", "Ask a question", "ask_user ask_user_question"]],
    [
      "session",
      "👥",
      ["查看群信息", "Read chat details", "feishu_chat .info"],
      ["查看群成员", "List chat members", "feishu_chat.members .member_info"]
    ],
    ["other", "🧠", ["记忆", "Memory", "memory_search memory_get"]],
    ["other", "⏰", ["定时任务", "Schedule", "cron automations"]],
    ["other", "📘", ["技能", "Skill", "skill"]],
    ["other", "🎯", ["目标", "Goal", "get_goal create_goal update_goal"]],
    [
      "other",
      "🎨",
      ["生成图片", "Make image", "image_generate"],
      ["生成视频", "Make video", "video_generate"],
      ["生成音乐", "Make music", "music_generate"],
      ["生成语音", "Make speech", "tts"]
    ],
    [
      "other",
      "🔧",
      ["查看应用权限", "Check app scopes", "feishu_app_scopes"],
      ["机器人设置", "Bot settings", "gateway plugins openclaw"],
      ["操作设备", "Use a device", "nodes computer"]
    ]
  ];
  var KINDS3 = new Map(
    CATALOG.flatMap(
      ([group, icon, ...labels]) => labels.flatMap(([zh2, en2, calls]) => {
        const kind = { group, icon, label: { zh: zh2, en: en2 }, isIconic: labels.length === 1 && group !== "other" };
        const [tool = ""] = calls.split(/[ .]/);
        return calls.split(" ").map((call2) => [call2.startsWith(".") ? tool + call2 : call2, kind]);
      })
    )
  );
  var MCP_NAME = /^mcp__(.{1,100}?)__(.+)$/;
  var canonicalName = (name) => name.replace(MCP_NAME, "$2").replace(/[ -]|(?<=[a-z])(?=[A-Z])/g, "_").toLowerCase();
  var knownTool = (name) => KINDS3.get(canonicalName(name));
  function shortName(name) {
    const [, server, tool = name] = MCP_NAME.exec(name) ?? [];
    return server === void 0 || server === "openclaw" || knownTool(tool) ? tool : `${tool} (${server})`;
  }
  var withAction = (name, action) => knownTool(`${name}.${action}`) ? `${name}.${action}` : name;
  var describeTool = (name) => knownTool(name) ?? { group: "other", icon: "🧩", label: { zh: name, en: name }, isIconic: false };

  // card/model/speech.ts
  var OPENING_CHARS = 400;
  var LEADING_LINES = /^\s*\n/;
  var words = (text2) => squash(text2.replace(/^ *(?:`{3,}|~{3,}).*/gm, ""));
  var openPassage = (turn) => passagesOf(turn).find(({ role }) => role === "open");
  var add = (turn, passage) => addEntry(turn, { kind: "text", written: "", reported: "", ...passage });
  var change = (turn, passage, changes) => replaceEntry(turn, passage, { ...passage, ...changes });
  var without = (turn, isGone) => ({
    ...turn,
    entries: turn.entries.filter((entry) => entry.kind === "call" || !isGone(entry))
  });
  function closePassage(turn) {
    const open = openPassage(turn);
    if (!open) return turn;
    const { latest, isStale } = turn.drafts;
    const drafts = { ...turn.drafts, closed: isStale ? "" : latest, isStale: false };
    const earlier = passagesOf(turn).findLast((passage) => passage.role === "remark");
    const isRepeated = earlier && readsAsAnswer(earlier) && open.written !== "" && textOf(open).startsWith(textOf(earlier));
    const rest = without(turn, (passage) => passage === earlier && isRepeated === true);
    return { ...change(rest, open, { role: "remark", isDelivered: false }), drafts };
  }
  function onMessageStart(turn) {
    const open = openPassage(turn);
    const drafts = { ...NO_DRAFTS, arePerMessage: true };
    return open && isDraft(open) ? { ...turn, drafts: { ...drafts, latest: turn.drafts.latest, isStale: true } } : { ...closePassage(turn), drafts };
  }
  var onRetry = (turn) => ({
    ...without(turn, ({ role }) => role === "open"),
    drafts: { ...NO_DRAFTS, discarded: turn.drafts.latest },
    reasoning: "",
    activity: turn.callCount > 0 ? "tool" : "waiting"
  });
  function beforeOtherDraft(turn) {
    const open = openPassage(turn);
    if (open?.isDelivered) return change(turn, open, { role: "reply", written: textOf(open) });
    return turn.drafts.isStale ? closePassage(turn) : turn;
  }
  function onDraft(before, snapshot, at) {
    const turn = snapshot.startsWith(before.drafts.latest) ? before : beforeOtherDraft(before);
    const { closed: closed2, discarded, arePerMessage } = turn.drafts;
    if (closed2.startsWith(snapshot) || snapshot === discarded) return turn;
    const open = openPassage(turn);
    const last = passagesOf(turn).at(-1);
    const goesOn = closed2 !== "" && snapshot.startsWith(closed2);
    if (goesOn && arePerMessage && last?.role === "remark") return change(turn, last, { written: snapshot });
    const written = goesOn ? snapshot.slice(closed2.length).replace(LEADING_LINES, "") : snapshot;
    if (withoutTokens(written) === "") return { ...before, choseSilence: true };
    return {
      ...open ? change(turn, open, { written }) : add(turn, { role: "open", written, at }),
      drafts: { ...turn.drafts, latest: snapshot, isStale: false, discarded: "" },
      choseSilence: false,
      activity: "writing"
    };
  }
  var opening = (text2) => squash(withoutTokens(text2.slice(0, OPENING_CHARS)));
  function compare(report2, { written, reported }) {
    const [said, known] = [opening(report2), opening(reported || written)];
    if (said.repeat(2).startsWith(known)) return "covers";
    return known.startsWith(said) ? "begins" : "other";
  }
  function onCommentary(turn, { text: text2, id, isFlagged }, at) {
    const named = passagesOf(turn).find((passage2) => id !== void 0 && passage2.id === id);
    const passage = named ?? passagesOf(turn).at(-1);
    const hasOtherId = id !== void 0 && passage?.id !== void 0;
    const relation = named ? "covers" : passage && !hasOtherId ? compare(text2, passage) : "other";
    if (!passage || relation === "other") {
      const next2 = isFlagged ? add(turn, { role: "commentary", id, reported: text2, at }) : add(closePassage(turn), { role: "open", id, reported: text2, at });
      return hasDraft(next2) ? next2 : { ...next2, activity: "commentary" };
    }
    const next = change(turn, passage, { id: id ?? passage.id, reported: text2 });
    if (passage.role === "open") return { ...next, activity: "commentary" };
    return relation === "covers" ? next : turn;
  }
  var hasDraft = (turn) => passagesOf(turn).some(isDraft);
  var repliesOf = (turn) => passagesOf(turn).filter(({ role, isDelivered }) => role === "reply" || isDelivered).map(textOf);
  function repeatsAnswer(replies, text2) {
    const said = squash(text2);
    let tail = "";
    return replies.map(squash).reduceRight((found, piece) => {
      if (tail.length < said.length) tail = piece + tail;
      return found || piece === said || tail === said;
    }, false);
  }
  function onBlock(turn, block, at) {
    const last = passagesOf(turn).at(-1);
    if (last && last.role !== "reply" && words(textOf(last)).includes(words(block)))
      return isDraft(last) ? change(turn, last, { isDelivered: true }) : turn;
    const rest = without(turn, (passage) => isDraft(passage) && words(block).includes(words(textOf(passage))));
    return { ...add(rest, { role: "reply", written: block, at }), activity: "writing" };
  }
  function withoutClosed({ drafts }, reply) {
    const closed2 = drafts.arePerMessage ? "" : withoutTokens(drafts.closed);
    const rest = closed2 === "" ? void 0 : restAfter(reply, closed2);
    return rest?.startsWith("\n\n") ? rest.replace(LEADING_LINES, "") : reply;
  }
  function onAnswer(turn, event, at) {
    const text2 = withoutClosed(turn, event.text.replace(/(?<=^|\s)NO_REPLY\s*$/, "").trimEnd());
    if (text2 === "") return turn;
    if (event.block) return onBlock(turn, text2, at);
    const said = squash(text2);
    const isSaidAgain = (passage) => passage.role !== "reply" && said.includes(squash(textOf(passage)));
    const rest = { ...without(withoutDraft(turn), isSaidAgain), activity: "writing" };
    const replies = repliesOf(rest);
    if (repeatsAnswer(replies, text2)) return rest;
    const added = restAfter(text2, replies.join(""));
    const restates = added !== void 0 && !(/^\w/.test(added) && /\w$/.test(replies.at(-1) ?? ""));
    return add(restates ? without(rest, ({ role }) => role === "reply") : rest, {
      role: "reply",
      written: text2,
      at
    });
  }
  var withoutDraft = (turn) => without(turn, (passage) => isDraft(passage) && !passage.isDelivered);
  function onSentElsewhere(turn) {
    const { entries, ...rest } = withoutDraft(turn);
    return {
      ...rest,
      entries: entries.map(
        (entry) => entry.kind === "text" && isAside(entry) ? { ...entry, role: "commentary" } : entry
      )
    };
  }
  var withoutReply = (turn) => ({
    ...without(onSentElsewhere(turn), (passage) => !isAside(passage)),
    errors: [],
    reasoning: ""
  });

  // card/model/tool-failure.ts
  var FAILURE_CHARS = 100;
  var MAX_ENVELOPES = 8;
  var END_CHARS = 2e4;
  var LINE_CHARS = 1e3;
  function unwrapped(text2) {
    const start = /^<<<EXTERNAL_UNTRUSTED_CONTENT[^\n]*\n(?:(?:[A-Z]\w+: [^\n]*\n){0,4}---\n)?/m.exec(text2);
    if (!start) return text2.startsWith("SECURITY NOTICE") ? "" : text2;
    return text2.slice(start.index + start[0].length).split("<<<END_EXTERNAL_UNTRUSTED_CONTENT", 1)[0] ?? "";
  }
  function outputText(result, depth = 0) {
    if (depth > MAX_ENVELOPES) return "";
    if (typeof result === "string") {
      const isJson = (text3) => /^\s*(?:\{\s*"|\[\s*[{"])/.test(text3);
      const text2 = isJson(result) ? result : unwrapped(result);
      if (!isJson(text2)) return text2;
      const message = /"(?:error|message|text)"\s*:\s*("(?:[^"\\]|\\.)*")/.exec(text2.slice(0, END_CHARS))?.[1] ?? "";
      return outputText(parseJson(text2) ?? parseJson(message), depth + 1);
    }
    if (Array.isArray(result)) return result.map((item) => outputText(item, depth + 1)).join("\n");
    for (const key of [
      "error",
      "content",
      "text",
      "message",
      "stderr",
      "output",
      "stdout",
      "result",
      "details"
    ]) {
      const part2 = fields(result)[key];
      const found = part2 === void 0 ? "" : outputText(part2, depth + 1);
      if (found.trim() !== "") return found;
    }
    return "";
  }
  var COLOURS = /\u001b\[[\d;]{0,20}[A-Za-z]/g;
  var NOISE = /^\(?(?:Command exited with code \d+|no output)\)?$|^Traceback \(most recent|^> /i;
  var PYTHON_FRAME = /^\s+File ".*", line \d+/;
  var DIAGNOSIS = /^(?:[\w.$]{0,80}(?:Error|Exception)\b|(?:error|fatal|panic)\b)/i;
  var COMPLAINT = /\b(?:error|fail(?:ed|ure)?|denied|cannot|not found|no such|invalid)\b|错误|失败|拒绝|找不到/i;
  function failureLine(result, secrets) {
    const output = outputText(result).replace(COLOURS, "");
    const tailStart = output.indexOf("\n", Math.max(END_CHARS, output.length - END_CHARS));
    const lines = (output.slice(0, END_CHARS) + (tailStart < 0 ? "" : output.slice(tailStart))).split("\n").filter((line3) => /[\p{L}\p{N}]/u.test(line3) && !NOISE.test(line3.trim()));
    const lastFrame = lines.findLastIndex((line3) => PYTHON_FRAME.test(line3));
    const cause = (lastFrame < 0 ? void 0 : lines.slice(lastFrame).find((line3) => /^\S/.test(line3))) ?? lines.find((line3) => DIAGNOSIS.test(line3)) ?? lines.find((line3) => COMPLAINT.test(line3)) ?? lines[0];
    if (cause === void 0) return "";
    const from = output.startsWith(cause) ? 0 : output.indexOf(`
${cause}`) + 1;
    const to = from + Math.min(cause.length, LINE_CHARS);
    return keepStart(oneLine(redact(output, secrets, { from, to })), FAILURE_CHARS);
  }

  // card/model/tools.ts
  var NAME_CHARS = 40;
  var TARGET_CHARS = 80;
  var PATH_CHARS = 48;
  var MAX_PATH = 4096;
  var PATH_KEYS = ["path", "file_path", "filePath", "notebook_path", "file"];
  var TARGET_KEYS = [
    ...["command", "cmd", "query", "pattern", "url", "targetUrl"],
    ...PATH_KEYS,
    ...["label", "task", "title", "name", "field_name", "skill", "description", "prompt"]
  ];
  var HOUSEKEEPING = [
    ...["tool_search", "tool_describe", "progress_card", "update_plan", "sessions_yield"],
    ...["todo_write", "todo_read", "enter_plan_mode", "exit_plan_mode"]
  ];
  function toolTarget(given, secrets, keys = TARGET_KEYS) {
    for (const key of keys) {
      const value2 = given[key];
      const text2 = filled(Array.isArray(value2) ? value2.filter(filled).join(" ") : value2);
      if (!text2) continue;
      return PATH_KEYS.includes(key) ? keepEnd(oneLine(redact(text2, secrets, { from: Math.max(0, text2.length - MAX_PATH) })), PATH_CHARS) : safeLine(text2, TARGET_CHARS, secrets);
    }
    const patched = /^\*\*\* \w+ File: (.+)$/m.exec(filled(given.input) ?? "")?.[1];
    return patched ? toolTarget({ path: patched }, secrets) : "";
  }
  function toolUse(reported, args, secrets) {
    const tool = shortName(reported);
    const given = fields(typeof args === "string" ? parseJson(args) : args);
    if (HOUSEKEEPING.includes(canonicalName(tool))) return { role: "housekeeping", name: tool, target: "" };
    if (tool === "tool_call") {
      const inner = toolUse(filled(given.id)?.split(":").at(-1) ?? "tool", given.args, secrets);
      return inner.role === "work" ? { ...inner, role: "wrapper" } : inner;
    }
    if (tool === "tool_search_code" || tool === "wait" || tool === "exec" && "code" in given)
      return { role: "wrapper", name: "code", target: toolTarget(given, secrets, ["title"]) };
    const name = withAction(tool, filled(given.action));
    const target = toolTarget(given, secrets, name === tool ? [...TARGET_KEYS, "action"] : TARGET_KEYS);
    return { role: "work", name: safeLine(name, NAME_CHARS, secrets), target };
  }
  var SUMMARY = new RegExp("^(\\p{Extended_Pictographic}(?:\\p{Extended_Pictographic}|\\u200d|\\ufe0f){0,8} )?(.+)$", "u");
  var LABEL = /^([A-Za-z][\w-]{0,30}(?: [A-Z][\w-]{0,30}){0,3})(?:: (.+))?$/;
  var NOT_A_TOOL = /^(?:⚠|❌|⛔|🚫|✅|🔒|🔐|💬|🧹|🧭 New session)/u;
  function parseToolSummary(text2) {
    const [, icon, rest = ""] = SUMMARY.exec(text2.trim().split("\n", 1)[0] ?? "") ?? [];
    if (NOT_A_TOOL.test(text2)) return void 0;
    const [, name, detail] = LABEL.exec(rest) ?? [];
    const kind = name === void 0 ? void 0 : knownTool(name);
    const unquoted2 = (value2) => value2.replace(/^`(.*)`$/, "$1");
    if (icon?.startsWith("🛠") && !(kind && (detail !== void 0 || /^[A-Z]/.test(rest))))
      return { name: "exec", args: { command: unquoted2(rest) } };
    if (!name || !(icon || kind)) return void 0;
    const target = unquoted2(detail ?? "").replace(/^(?:from|to|in|for) /, "");
    return { name, args: kind?.group === "file" ? { path: target } : { query: target } };
  }

  // card/model/calls.ts
  var KEPT_IDS = 256;
  var KEPT_WRAPPERS = 20;
  var counted = (turn, call2, at) => ({
    ...addEntry(turn, call2),
    clock: at,
    callCount: turn.callCount + 1
  });
  var uncounted = (turn, call2) => ({
    ...turn,
    entries: turn.entries.filter((entry) => entry !== call2),
    callCount: turn.callCount - 1
  });
  function begin(turn, { role, name, target }, at, id) {
    const call2 = { kind: "call", id, name, target, at };
    const base = { ...closePassage(turn), activity: "tool" };
    if (role === "work") return counted(base, call2, at);
    return role === "wrapper" ? { ...base, wrappers: [...base.wrappers.slice(1 - KEPT_WRAPPERS), call2] } : base;
  }
  function onToolStart(turn, { id, name, args }, at) {
    const use = toolUse(name, args, turn.secrets);
    if (id !== void 0 && turn.recentIds.includes(id))
      return args === void 0 ? turn : refine(turn, id, use);
    const twin = turn.callsAreSummaries ? callsOf(turn).at(-1) : void 0;
    return {
      ...begin(twin ? uncounted(turn, twin) : turn, use, at, id),
      recentIds: id === void 0 ? turn.recentIds : [...turn.recentIds.slice(1 - KEPT_IDS), id],
      callsAreSummaries: false
    };
  }
  function refine(turn, id, use) {
    const { name, target } = use;
    const wrapper = turn.wrappers.find((call3) => call3.id === id);
    if (wrapper) return begin(withoutWrapper(turn, id), use, wrapper.at, id);
    const call2 = callsOf(turn).find((call3) => call3.id === id);
    if (call2?.target !== "") return turn;
    return use.role === "work" ? replaceEntry(turn, call2, { ...call2, name, target }) : begin(uncounted(turn, call2), use, call2.at, id);
  }
  var withoutWrapper = (turn, id) => ({
    ...turn,
    wrappers: turn.wrappers.filter((wrapper) => wrapper.id !== id)
  });
  function onToolSummary(turn, { name, args }, at) {
    if (turn.recentIds.length + turn.callCount > 0 && !turn.callsAreSummaries) return turn;
    return { ...begin(turn, toolUse(name, args, turn.secrets), at), callsAreSummaries: true };
  }
  function onToolEnd(before, event, at) {
    const { id, name } = event;
    let turn = id !== void 0 && name ? onToolStart(before, { type: "tool-start", id, name }, at) : before;
    const wrapper = turn.wrappers.find((call3) => call3.id === id);
    if (wrapper)
      turn = event.failed ? counted(withoutWrapper(turn, id), wrapper, at) : withoutWrapper(turn, id);
    const call2 = callsOf(turn).find(
      (call3) => id === void 0 ? call3.name.split(".")[0] === name && call3.endedAt === void 0 : call3.id === id
    );
    if (!call2) return turn;
    const exitCode = event.exitCode || call2.failure?.exitCode;
    const failure = event.failed || exitCode || call2.failure ? { exitCode, line: call2.failure?.line || failureLine(event.result, turn.secrets) } : void 0;
    return {
      ...replaceEntry(turn, call2, {
        ...call2,
        endedAt: call2.endedAt ?? at,
        failure
      }),
      clock: call2.endedAt === void 0 ? at : turn.clock,
      failedCount: turn.failedCount + Number(failure !== void 0 && !call2.failure)
    };
  }

  // card/model/turn-state.ts
  var PLAN_STEPS = 50;
  var STEP_CHARS = 40;
  var FOLLOW_UPS = { kept: 3, chars: 40 };
  var ENDS_DELAY = /* @__PURE__ */ new Set([
    "draft",
    "reasoning",
    "commentary",
    "tool-start",
    "tool-summary",
    "answer",
    "plan"
  ]);
  var resumeTurn = (turn, at) => ({
    ...withoutReply(turn),
    outcome: void 0,
    activity: turn.callCount > 0 ? "tool" : "waiting",
    clock: at
  });
  function advance(before, event, at) {
    const turn = before.delay && ENDS_DELAY.has(event.type) ? { ...before, delay: void 0 } : before;
    switch (event.type) {
      case "delay":
        return turn.delay?.kind === "retry" && event.delay?.kind !== "retry" ? turn : { ...turn, delay: event.delay };
      case "standby":
        return { ...turn, standby: event.standby };
      case "task":
        return { ...turn, tasks: upsert(turn.tasks, event.task) };
      case "chat-message":
        return { ...turn, chatMessages: turn.chatMessages + event.change };
      case "message-start":
        return onMessageStart(turn);
      case "retry":
        return onRetry(turn);
      case "draft":
        return onDraft(turn, event.text, at);
      case "reasoning":
        return {
          ...turn,
          reasoning: event.text,
          activity: turn.activity === "waiting" ? "reasoning" : turn.activity
        };
      case "commentary":
        return onCommentary(turn, event, at);
      case "tool-start":
        return onToolStart(turn, event, at);
      case "tool-end":
        return onToolEnd(turn, event, at);
      case "tool-summary":
        return onToolSummary(turn, event, at);
      case "request":
        return { ...turn, clock: at, requests: withRequest(turn.requests, event.request) };
      case "follow-up": {
        const { id, text: text2 } = event;
        const added = text2 === void 0 ? [] : [{ id, text: safeLine(text2, FOLLOW_UPS.chars, turn.secrets) }];
        const others = turn.followUps.filter((kept) => kept.id !== id);
        return { ...turn, followUps: [...others, ...added].slice(-FOLLOW_UPS.kept) };
      }
      case "plan": {
        const steps = event.steps.slice(0, PLAN_STEPS);
        return {
          ...turn,
          clock: at,
          plan: steps.map((step2) => ({ ...step2, text: safeLine(step2.text, STEP_CHARS, turn.secrets) }))
        };
      }
      case "compaction":
        return { ...turn, compacting: event.active };
      case "usage":
        return {
          ...turn,
          usage: { ...turn.usage, ...event.usage },
          delay: event.usage.change ? void 0 : turn.delay
        };
      case "answer":
        return onAnswer(turn, event, at);
      case "error":
        return turn.errors.includes(event.text) ? turn : { ...turn, errors: [...turn.errors, event.text] };
      case "silence":
        return withoutDraft(turn);
      case "sent-elsewhere":
        return onSentElsewhere(turn);
      case "tick":
        return { ...turn, clock: at };
      case "end":
        return {
          // Once OpenClaw has delivered the reply, a draft is only a preview of it.
          ...event.outcome === "done" && repliesOf(turn).length > 0 ? withoutDraft(turn) : turn,
          outcome: event.outcome,
          clock: turn.outcome === event.outcome ? turn.clock : at
        };
    }
  }

  // card/view/plan.ts
  var MARKS2 = { done: "✓", current: "▸", pending: "○" };
  function currentIndex(plan) {
    const current = plan.findIndex(({ status }) => status === "current");
    return current >= 0 ? current : plan.findLastIndex(({ status }) => status === "done");
  }
  var planPosition = (plan) => plan.length === 0 ? "" : `${currentIndex(plan) + 1}/${plan.length}`;
  function checklist(plan, most, words2) {
    const from = Math.max(0, Math.min(currentIndex(plan) - Math.floor(most / 3), plan.length - most));
    const later = plan.length - from - most;
    return [
      ...from > 0 ? [words2.stepsBefore(from)] : [],
      ...plan.slice(from, from + most).map(({ status, text: text2 }) => `${MARKS2[status]} ${text2}`),
      ...later > 0 ? [words2.stepsAfter(later)] : []
    ];
  }

  // card/view/status.ts
  var line2 = (icon, ...parts) => `${icon} ${parts.filter(Boolean).join(" · ")}`;
  function callName({ name, target }, words2, disclosure) {
    if (disclosure === "nothing") return "";
    const label = describeTool(name).label[words2.language];
    return disclosure === "target" && target ? `${label} ${keepStart(target, 50)}` : label;
  }
  var taskProgress = ({ tasks }, words2) => `${words2.tasks} ${tasks.filter(({ outcome }) => outcome).length}/${tasks.length}`;
  function liveSummary(turn, words2) {
    const [request] = pendingOf(turn.requests);
    if (request) return line2("⏸", words2.awaiting[request.kind]);
    return line2("⏳", turn.standby === "queued" ? words2.queued : words2.working);
  }
  function statusLine(turn, words2, disclosure) {
    const { outcome, callCount } = turn;
    const tools2 = callCount > 0 && words2.tools(callCount);
    const failures = outcome === "stopped" ? "" : words2.failures(turn.failedCount);
    const ran = callCount > 0 && words2.ran(callCount) + failures;
    const elapsed = duration(turn.clock - turn.startedAt);
    if (outcome === "working") return line2(OUTCOME_ICONS.working, tools2, words2.working);
    if (outcome) return line2(OUTCOME_ICONS[outcome], words2[outcome], ran, elapsed);
    const step2 = planPosition(turn.plan);
    const [request] = pendingOf(turn.requests);
    const held = request?.kind === "approval" && request.call;
    if (request)
      return line2("⏸", step2, words2.awaiting[request.kind], held ? callName(held, words2, disclosure) : "");
    if (turn.standby === "queued") return line2("⏳", words2.queued);
    if (turn.standby === "handed-over") return line2("⏳", step2, taskProgress(turn, words2));
    if (turn.compacting) return line2("📦", step2, tools2, words2.compacting);
    const { delay } = turn;
    if (delay)
      return line2(
        "⏳",
        step2,
        tools2,
        delay.kind === "slow" ? words2.delayed : words2.retrying(delay.attempt, delay.maxAttempts)
      );
    const note = turn.activity === "commentary" && latestNote(turn);
    if (note) return line2("💬", step2, keepStart(note, 80));
    switch (turn.activity) {
      case "waiting":
        return line2("⏳", step2, words2.waiting);
      case "reasoning":
        return line2("💭", step2, words2.reasoning);
      case "tool": {
        const calls = turn.callsAreSummaries ? callsOf(turn).slice(-1) : callsOf(turn);
        const running2 = calls.findLast(({ endedAt }) => endedAt === void 0);
        return line2(
          "⏳",
          step2,
          tools2,
          tools2 && elapsed,
          running2 ? callName(running2, words2, disclosure) : words2.waiting
        );
      }
      case "commentary":
      case "writing":
        return line2(tools2 ? "✅" : "⏳", step2, tools2, words2.writing);
    }
  }

  // card/view/exchanges.ts
  function subjectOf(request, turn, words2, disclosure) {
    if (request.kind === "approval") return request.call ? callName(request.call, words2, disclosure) : "";
    const isAnswered = request.outcome === "answered";
    return request.questions.map(
      (question) => isAnswered ? `${question.header}: ${answerInWords(question, turn.secrets)}` : question.header
    ).join(" · ");
  }
  function exchangeRows(turn, words2, disclosure) {
    const requests = turn.requests.flatMap((request) => {
      const how = request.outcome ?? (turn.outcome && "cancelled");
      if (!how) return [];
      const subject = escapeText(subjectOf(request, turn, words2, disclosure));
      return [words2.outcomes[how], request.by && personTag(request.by), subject].filter(Boolean).join(" · ");
    });
    return [...requests, ...turn.followUps.map(({ text: text2 }) => escapeText(words2.followUp(text2)))];
  }

  // card/view/markdown/images.ts
  var MAY_HAVE_IMAGE = /!\[|<img\s/i;
  var WITH_SPACES = /!\[([^[\]\n]{0,200})\]\(((?:[^()<>\n]|\([^()<>\n]{0,40}\)){1,300}\.\w{3,4})\)/g;
  var NOT_A_FILE = /^(?!file:)[a-z][a-z\d+.-]+:|^img_[\w-]+$|^$/i;
  function imageOf(span, source) {
    const { from, to } = span;
    if (span.kind === "image")
      return [{ from, to, alt: source.slice(from + 2, span.labelEnd), address: span.href }];
    if (span.kind !== "tag" || span.tag.name !== "img") return [];
    const alt = (attributeOf(span.tag, "alt") ?? "").replace(/[[\]\\]/g, "");
    return [{ from, to, alt, address: attributeOf(span.tag, "src") ?? "" }];
  }
  function imagesOf(block, references) {
    const { kind, source } = block;
    if (kind !== "text" && kind !== "table" || !MAY_HAVE_IMAGE.test(source)) return [];
    const spans = spansOf(block, references);
    const isTaken = new Uint8Array(source.length);
    for (const span of spans) if (span.kind !== "link") isTaken.fill(1, span.from, span.to);
    const images = spans.flatMap((span) => imageOf(span, source));
    for (const { 0: whole, 1: alt = "", 2: address = "", index } of source.matchAll(WITH_SPACES)) {
      if (!isTaken[index]) images.push({ from: index, to: index + whole.length, alt, address });
    }
    return images.filter(({ address }) => !NOT_A_FILE.test(address)).sort((a, b) => a.from - b.from);
  }
  function imageAddressesIn(markdown2) {
    if (!MAY_HAVE_IMAGE.test(markdown2)) return [];
    const { blocks, references } = outlineOf(markdown2);
    const images = blocks.flatMap((block) => imagesOf(block, references));
    return [...new Set(images.map(({ address }) => address))];
  }
  function withImageKeys(markdown2, keys) {
    if (!keys?.size) return markdown2;
    const { blocks, references } = outlineOf(markdown2);
    return blocks.map((block) => {
      const { kind, source, start } = block;
      const defined = kind === "definition" && /\]:[\s>]*(?:<([^>]*)|(\S*))/.exec(source);
      if (defined && keys.has(defined[1] ?? defined[2] ?? "")) return `${source.slice(0, start)}
`;
      const edits = imagesOf(block, references).flatMap(({ from, to, alt, address }) => {
        const key = keys.get(address);
        return key ? [{ from, to, text: `![${alt}](${key})` }] : [];
      });
      return applyEdits(source, edits);
    }).join("");
  }

  // card/view/markdown/join.ts
  function closed(markdown2) {
    const last = /```|~~~/.test(markdown2) ? outlineOf(markdown2).blocks.at(-1) : void 0;
    if (!last?.fence) return markdown2;
    const { bodyEnd, foot } = jointsOf(last);
    return bodyEnd === last.source.length ? markdown2 + foot : markdown2;
  }
  function joinParts(parts, neededChars = Infinity) {
    const [first = "", ...others] = parts.filter(Boolean);
    let [joined, last] = ["", first];
    for (const part2 of others) {
      if (joined.length > neededChars) break;
      [joined, last] = [`${joined}${closed(last)}

`, part2];
    }
    return joined + last;
  }

  // card/view/markdown/preview.ts
  var READ_CHARS = 1500;
  var FORMATTING = /^(?:br|hr|font|a|link|text_tag|raw|local_datetime|number_tag|person)$/;
  var ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', nbsp: " " };
  function wordsOfTag(tag) {
    if (tag.name === "at") return tag.inner?.trim() ? `@${tag.inner.trim().replace(/^@/, "")}` : "";
    if (tag.name === "img") return attributeOf(tag, "alt") ?? "";
    return FORMATTING.test(tag.name) ? tag.inner ?? (/^[bh]r$/.test(tag.name) ? " " : "") : void 0;
  }
  var parser3 = lazily(() => {
    const md = newParser();
    md.inline.ruler.at("html_inline", (state, silent) => {
      const tag = readTag(state.src, state.pos);
      const words2 = tag && wordsOfTag(tag);
      if (!tag || words2 === void 0 || state.pos + tag.length > state.posMax) return false;
      if (!silent) state.pending += words2;
      state.pos += tag.length;
      return true;
    });
    return md;
  });
  var decode = (text2) => text2.replace(
    /&(?:#(\d{1,4})|([a-z]{2,4}));/g,
    (whole, code2, name = "") => code2 ? String.fromCharCode(Number(code2)) : ENTITIES[name] ?? whole
  );
  function wordsOf2({ type, content, children }) {
    if (children) return children.map(wordsOf2).join("");
    if (type === "text") return decode(content.replaceAll(ZERO_WIDTH_SPACE, ""));
    return type.endsWith("break") ? " " : content;
  }
  function previewOf(markdown2) {
    const [md, env, tokens] = [parser3(), {}, []];
    const start = markdown2.slice(0, boundary(markdown2, READ_CHARS)).replaceAll("\r", "");
    md.block.parse(asMeant(start), md, env, tokens);
    for (const { children, content } of tokens) if (children) md.inline.parse(content, md, env, children);
    return oneLine(tokens.map(wordsOf2).join(" "));
  }

  // card/view/markdown/unfinished.ts
  var { raw: raw6 } = String;
  var READ_CHARS2 = 1e3;
  var BEGUN = [
    raw6`\x60{1,3}(?:[^\x60]{1,120}\x60{0,3})?`,
    raw6`\\[([][^\x60]{0,200}`,
    raw6`\$\$[^$]{0,200}\$?`,
    raw6`\$(?!\d[\d,.]*[^!-~])(?:${IN_DOLLARS}\$?)?`,
    raw6`<(?:[a-zA-Z/@!?][^<>]{0,200})?`,
    raw6`<(?:at|a|link|person)\b[^<>]{0,200}>[^<>]{0,60}(?:<[^<>]{0,8})?`,
    raw6`\[[^[\]]{0,60}(?:\](?:\([^()]{0,400})?)?`,
    raw6`&\w{0,8}`,
    raw6`\b(?:h|ht|htt|https?(?::${IN_ADDRESS}{0,400})?)`,
    raw6`(?<=[a-zA-Z\d)](?:\*\*|~~))[\d,.]{1,16}[\u4e00-\u9fff]{0,4}[*~]{0,2}`,
    raw6`(?:__|\\\\|\*\*?(?=[ak]))[\w.]{1,45}|(?<=[*~])[a-zA-Z]`
  ].join("|");
  var END = new RegExp(
    raw6`(?:(\x60{1,3})[^\x60]+\1|${VERBATIM})(?=[^\x60])|((?:[*_~\\!][*_~\\!./ ]{0,16})?(?:${BEGUN})?$)`,
    "g"
  );
  var FENCE = /^[\s>]*(?:```|~~~)/;
  function withoutUnfinishedEnd(text2) {
    const recent = text2.slice(-READ_CHARS2);
    const line3 = recent.slice(recent.lastIndexOf("\n") + 1);
    if (FENCE.test(line3)) return text2;
    const unfinished = [...line3.matchAll(END)].find((match) => match[2] !== void 0)?.[2] ?? "";
    return text2.slice(0, text2.length - unfinished.length);
  }

  // card/view/tasks.ts
  var MOST_ROWS = 6;
  var NAME_CHARS2 = 24;
  var CALL_CHARS = 40;
  var TASK_BYTES = 3500;
  function row({ name, outcome, call: call2 }, turn, words2, disclosure) {
    const state = outcome ?? (turn.outcome && "yielded");
    const doing = state ? words2[state] : call2 ? callName(call2, words2, disclosure) : words2.waiting;
    const parts = [keepStart(name, NAME_CHARS2), keepStart(doing, CALL_CHARS)].filter(Boolean);
    return `${OUTCOME_ICONS[state ?? "working"]} ${parts.join(" · ")}`;
  }
  function taskRows(turn, words2, disclosure) {
    const { tasks } = turn;
    const shown = [...tasks].sort((a, b) => Number(Boolean(a.outcome)) - Number(Boolean(b.outcome)));
    const listed = tasks.filter((task) => shown.indexOf(task) < MOST_ROWS);
    return [
      ...listed.map((task) => row(task, turn, words2, disclosure)),
      ...tasks.length > MOST_ROWS ? [words2.moreTasks(tasks.length - MOST_ROWS)] : []
    ];
  }

  // card/view/panel.ts
  var PANEL_BYTES = 7e3;
  var SLOW_MS = 2e3;
  var PLAN_STEPS2 = 12;
  var labelOf = ({ name }, words2) => describeTool(name).label[words2.language];
  function callRow(call2, count2, withIcon, { words: words2, detail }) {
    const { icon, isIconic } = describeTool(call2.name);
    const label = labelOf(call2, words2);
    const target = detail ? call2.target : "";
    const title = !isIconic && withIcon && target ? `${label} ${target}` : target || label;
    const took = (call2.endedAt ?? call2.at) - call2.at;
    const { exitCode, line: line3 } = detail && call2.failure || {};
    const reason = [exitCode ? `exit ${exitCode}` : "", escapeText(line3 ?? "")].filter(Boolean).join(": ");
    return [
      call2.failure && "✗",
      withIcon && icon,
      escapeText(title),
      count2 > 1 && `×${count2}`,
      count2 === 1 && took >= SLOW_MS && `· ${duration(took)}`,
      reason && `— ${reason}`
    ].filter(Boolean).join(" ");
  }
  var rowKey = (call2, { words: words2, detail }) => JSON.stringify([labelOf(call2, words2), detail ? [call2.target, call2.failure] : Boolean(call2.failure)]);
  var noteRow = (note) => `💬 ${escapeText(note.text)}`;
  var section = (title, rows) => [`**${title}**`, ...rows.map((row2) => `- ${row2}`)].join("\n");
  function tally(calls, keyOf) {
    const alike = /* @__PURE__ */ new Map();
    for (const call2 of calls)
      alike.set(keyOf(call2), [...alike.get(keyOf(call2)) ?? [], call2]);
    return [...alike.values()];
  }
  function groupSection(title, calls, style) {
    const { words: words2, detail } = style;
    const kinds = tally(calls, (call2) => labelOf(call2, words2));
    const labels = kinds.map(([call2]) => escapeText(labelOf(call2, words2)));
    if (!detail || calls.every(({ target, failure }) => !target && !failure)) {
      const counts = kinds.map((alike, index) => {
        const failed = alike.filter(({ failure }) => failure).length;
        return `${labels[index]} ×${alike.length}${words2.failures(failed)}`;
      });
      return [`**${title}**`, ...counts].join(" · ");
    }
    const isMixed = kinds.length > 1;
    const rows = tally(calls, (call2) => rowKey(call2, style)).map(
      (alike) => callRow(alike[0], alike.length, isMixed, style)
    );
    return section(isMixed ? title : `${title} · ${labels[0]}`, rows);
  }
  function grouped(entries, style) {
    const { words: words2 } = style;
    const calls = entries.filter((entry) => entry.kind === "call");
    const sections = TOOL_GROUPS.flatMap((group) => {
      const members = calls.filter(({ name }) => describeTool(name).group === group);
      return members.length > 0 ? groupSection(words2.groups[group], members, style) : [];
    });
    const notes = entries.filter((entry) => entry.kind === "note");
    return notes.length > 0 ? [...sections, section(words2.groups.notes, notes.map(noteRow))] : sections;
  }
  function timeline(entries, startedAt, style) {
    const runs = [];
    for (const entry of entries) {
      const key = entry.kind === "call" ? rowKey(entry, style) : void 0;
      const last = runs.at(-1);
      if (key !== void 0 && last?.key === key) last.count++;
      else runs.push({ entry, key, count: 1 });
    }
    const rows = runs.map(({ entry, count: count2 }) => {
      const row2 = entry.kind === "call" ? callRow(entry, count2, true, style) : noteRow(entry);
      return `- +${duration(entry.at - startedAt)} ${row2}`;
    });
    return rows.length > 0 ? [rows.join("\n")] : [];
  }
  function planSection({ plan, outcome }, words2) {
    if (!outcome || plan.length === 0) return [];
    return [
      section(`${words2.plan} · ${planPosition(plan)}`, checklist(plan, PLAN_STEPS2, words2).map(escapeText))
    ];
  }
  function taskSection(turn, words2) {
    if (!turn.outcome || turn.tasks.length === 0) return [];
    return [section(taskProgress(turn, words2), taskRows(turn, words2, "nothing").map(escapeText))];
  }
  function exchangeSection(turn, { words: words2, detail }) {
    const rows = exchangeRows(turn, words2, detail ? "target" : "name");
    return rows.length > 0 ? [section(words2.exchanges, rows)] : [];
  }
  function panelBody(turn, style) {
    const listed = processOf(turn);
    const total = `**${style.words.tools(turn.callCount)} · ${duration(turn.clock - turn.startedAt)}**`;
    const render = (entries) => {
      const unlisted = turn.callCount - entries.filter((entry) => entry.kind === "call").length;
      return [
        ...turn.callCount > 0 ? [total] : [],
        ...planSection(turn, style.words),
        ...taskSection(turn, style.words),
        ...exchangeSection(turn, style),
        ...style.timeline ? timeline(entries, turn.startedAt, style) : grouped(entries, style),
        ...unlisted > 0 ? [style.words.earlier(unlisted)] : []
      ].join("\n\n");
    };
    const whole = render(listed);
    if (wireBytes(whole) <= PANEL_BYTES) return whole;
    const brief = listed.map(
      (entry) => entry.kind === "note" ? { ...entry, text: keepStart(entry.text, 120) } : entry
    );
    for (let dropped = 0; ; dropped++) {
      const body = render(brief.slice(dropped));
      if (wireBytes(body) <= PANEL_BYTES || dropped >= brief.length) return body;
    }
  }

  // card/view/footer.ts
  var short = (tokens) => tokens < 1e3 ? String(tokens) : `${Number((tokens / 1e3).toFixed(1))}k`;
  function usageLine({ model, inputTokens, outputTokens, contextUsed, contextWindow }, words2) {
    return [
      model && words2.usage.model(model),
      inputTokens && words2.usage.input(short(inputTokens)),
      outputTokens && words2.usage.output(short(outputTokens)),
      contextUsed && contextWindow && words2.usage.context(Math.ceil(100 * contextUsed / contextWindow))
    ].filter(Boolean).join(" · ");
  }
  function footerLine(choice, identity, usage, words2) {
    const { change: change2 } = usage;
    const changed2 = change2 && words2.usage[change2.isFallback ? "fallback" : "restored"](change2.to);
    const chosen = choice !== "off" && (choice === "usage" && usageLine(usage, words2) || identity);
    return [changed2, chosen].filter(Boolean).join(" · ") || void 0;
  }

  // card/view/layout.ts
  var MAX_PAGES = 20;
  var CARD_BYTES = 3e4;
  var FRAME_BYTES = 4e3;
  var PAGE_BYTES = CARD_BYTES - FRAME_BYTES;
  var PLAN_BYTES = 2e3;
  var LIVE_PLAN_STEPS = 6;
  var ERROR_CHARS = 2e3;
  var showsDetail = ({ toolDetail }, isGroup) => toolDetail === "always" || toolDetail === "direct-only" && !isGroup;
  var strayStatus = (outcome, language) => `${OUTCOME_ICONS[outcome]} ${CARD_WORDS[language][outcome]}`;
  var taskHeader = (agent, settings) => ({
    title: `${CARD_WORDS[settings.language].task} · ${agent}`,
    template: "grey"
  });
  function thinkingQuote(reasoning, words2) {
    const text2 = reasoning.replace(/^(?:Reasoning:|Thinking\.{0,3}(?=\n))\s*/, "").replace(/^_(.*)_$/gm, "$1").trim();
    if (text2 === "") return "";
    return [`💭 **${words2.thinking}**`, ...escapeAnswer(text2, true).split("\n")].map((line3) => `> ${line3}`).join("\n");
  }
  var replyText = (turn, pageChars = Infinity, neededChars = Infinity) => joinParts([...answerParts(turn), errorText(turn, Math.min(ERROR_CHARS, pageChars))], neededChars);
  var preview = (text2) => keepStart(previewOf(text2), 50);
  function inPlaceOfAnswer(turn, words2, disclosure) {
    if (turn.callCount === 0 && turn.requests.length > 0)
      return exchangeRows(turn, words2, disclosure).join("  \n");
    return turn.outcome === "done" && turn.chatMessages > 0 ? grey(words2.sentApart) : "";
  }
  function layOut(turn, look) {
    const { language, panel, footer } = look.settings;
    const { isGroup, buttons } = look;
    const words2 = CARD_WORDS[language];
    const detail = showsDetail(look.settings, isGroup);
    const streaming = turn.outcome === void 0;
    const hasPlan = turn.plan.length > 0;
    const hasPanel = panel !== "off" && (turn.callCount > 0 || hasPlan && !streaming);
    const disclosure = panel === "off" ? "nothing" : detail ? "target" : "name";
    const tasks = streaming ? taskRows(turn, words2, disclosure) : [];
    const { elements: controls = [], choices = [] } = streaming ? controlsOf(turn, { words: words2, detail, isGroup, buttons, mayApprove: !look.mayNotApprove }) : {};
    const followUp = streaming ? turn.followUps.slice(-1).map(({ text: text2 }) => words2.followUp(text2)) : [];
    const reply = replyText(turn, look.pageChars, streaming ? CARD_BYTES : Infinity);
    const shown = streaming ? withoutUnfinishedEnd(reply.slice(0, boundary(reply, CARD_BYTES))) : reply;
    const texts = paginate(
      reply ? escapeAnswer(look.plain ? shown : withImageKeys(shown, look.imageKeys), look.plain) : thinkingQuote(reasoningText(turn), words2),
      {
        firstBytes: PAGE_BYTES - (hasPanel ? PANEL_BYTES : 0) - (streaming && (hasPlan || followUp.length > 0) ? PLAN_BYTES : 0) - (controls.length > 0 ? wireBytes(JSON.stringify(controls)) : 0) - (tasks.length > 0 ? TASK_BYTES : 0),
        bytes: PAGE_BYTES,
        chars: look.pageChars
      }
    );
    const total = reply ? Math.min(texts.length, MAX_PAGES) : 1;
    const overflows = reply !== "" && texts.length > MAX_PAGES && !streaming;
    const pageLabel = (page) => `📄 ${page}/${streaming ? "…" : total}`;
    const status = statusLine(turn, words2, disclosure);
    const statusLines = [
      ...streaming ? checklist(turn.plan, LIVE_PLAN_STEPS, words2) : [],
      ...tasks,
      total > 1 ? `${status} · ${pageLabel(1)}` : status,
      ...followUp
    ];
    const note = footerLine(footer, look.note, turn.usage, words2);
    const header = look.header && { ...look.header, title: keepStart(oneLine(look.header.title), 60) };
    const card = {
      header,
      content: texts[0] || (streaming ? "" : inPlaceOfAnswer(turn, words2, disclosure)),
      status: statusLines.map(grey).join("  \n"),
      panel: hasPanel ? { title: words2.panel, body: panelBody(turn, { words: words2, detail, timeline: panel === "timeline" }) } : void 0,
      controls: controls.length > 0 ? controls : void 0,
      // The plugin's own footer keeps its separators: only tags are kept out of it.
      note: note && `<font color='grey'>${keepStart(oneLine(note), 160).replaceAll("<", "&#60;")}</font>`,
      summary: streaming ? liveSummary(turn, words2) : preview(reply) || keepStart(status, 50),
      streaming
    };
    const pages = (streaming ? [] : texts.slice(1, total)).map((content, index) => {
      const label = pageLabel(index + 2);
      const isCutOff = overflows && index + 2 === total;
      const status2 = grey(isCutOff ? `${label} · ${words2.overflow}` : label);
      return { header, content, status: status2, summary: keepStart(`${label} ${preview(content)}`, 50), streaming };
    });
    const overflow = overflows ? { whole: reply, rest: texts.slice(total).join("\n\n") } : void 0;
    return { card, choices, isFull: total > 1, pages, overflow };
  }
  var hasSubstance = (turn) => turn.callCount > turn.chatMessages || turn.plan.length + turn.requests.length > 0 || turn.reasoning !== "" || hasDraft(turn) || hasReply(turn);

  // card/session/notice.ts
  var inText = ({ who }) => `<at user_id="${who}"></at>`;
  async function tell({ look, outbox, journal }, people, text2) {
    const mentions = look.isGroup ? people.map((who) => inText({ who })) : [];
    const failure = await outbox.sendNote([...mentions, text2].join(" "));
    if (failure) journal.refused("a notice could not be sent", failure);
  }
  function sendRequestNotice(channel, kind, people, isShown = true) {
    const words2 = CARD_WORDS[channel.look.settings.language];
    return tell(
      channel,
      people,
      `⏸ ${words2.awaiting[kind]}${isShown ? words2.seeAbove : ` · ${words2.approval.inConsole}`}`
    );
  }
  function sendRefusal(channel, reason, person) {
    const words2 = CARD_WORDS[channel.look.settings.language];
    return tell(channel, [person], reason === "not-asker" ? words2.notAsker : words2.approval.notYours.trim());
  }
  async function sendNotice({ look, outbox, journal }, finish) {
    const { asker } = look;
    const { language, notifyAfter } = look.settings;
    const notified = mentionsIn(finish.sentWith).map(({ who }) => who);
    const mentioned = mentionsIn(finish.content).filter(({ who }) => !notified.includes(who));
    const isLate = notifyAfter > 0 && finish.elapsedMs > notifyAfter * 1e3;
    const isUnannounced = !finish.hasSentMore && finish.content !== finish.sentWith;
    if (mentioned.length === 0 && !(isLate && isUnannounced)) return;
    const words2 = CARD_WORDS[language];
    const said = finish.hasFailed ? `${OUTCOME_ICONS.failed} ${words2.failed}` : words2.finished;
    const askers = look.isGroup ? /* @__PURE__ */ new Set([...asker ? [asker] : [], ...finish.joined ?? []]) : [];
    const unmentioned = [...askers].filter((person) => !mentioned.some(({ who }) => who === person));
    const people = [
      ...unmentioned.map((who) => ({ by: "id", who, name: "" })),
      ...mentioned
    ];
    const failure = people.some(({ by }) => by === "email") ? await outbox.sendNoteCard([...people.map(mentionTag), said].join(" ")) : await outbox.sendNote([...people.map(inText), said].join(" "));
    if (failure) journal.refused("the finish notice could not be sent", failure);
  }

  // card/feishu/card-custody.ts
  var CardCustody = class {
    /** `inherited` is the card as an earlier try left it. */
    constructor(inherited) {
      this.inherited = inherited;
    }
    inherited;
    deliveries = [];
    opener;
    /** The card's closing write, where that goes on after its task. */
    lateClose;
    get card() {
      const { card, messageId } = this.opener ?? {};
      return card ? { ...card.entity.stored, uuid: card.uuid, messageId } : this.inherited;
    }
    /** Whether a crash would leave the card unfinished. */
    get isOpen() {
      return this.opener?.card?.entity.isListed === true;
    }
    /** Once true, this load must not touch the card again. */
    get isTransferred() {
      return this.deliveries.some((delivery) => delivery.isTransferred);
    }
    add(delivery) {
      this.deliveries.push(delivery);
    }
    /** From now on the card is this opener's, or there is none. Returns the card that the opener is to adopt. */
    follow(opener) {
      const { inherited } = this;
      [this.opener, this.inherited] = [opener, void 0];
      return inherited;
    }
    save() {
      for (const delivery of this.deliveries) delivery.save();
    }
    keepUntilClosed(delivery) {
      this.lateClose?.settle();
      this.lateClose = delivery;
    }
    /** The card is closed, or its turn has stopped trying. */
    unlisted(how) {
      if (how === "leave") this.lateClose?.release();
      this.lateClose?.settle();
      this.lateClose = void 0;
    }
  };

  // card/feishu/cadence.ts
  var MIN_GAP_MS = 250;
  var GATHER_MS = 30;
  var QUICK_CALL_MS = 400;
  var LIVE_GAP_MS = 1080;
  var BURST = { writes: 8, ms: 1e3 };
  var Cadence = class {
    constructor(load, pace) {
      this.load = load;
      this.pace = pace;
    }
    load;
    pace;
    /** Transient failures in a row. */
    failures = 0;
    isClosing = false;
    isUrgent = false;
    writes = 0;
    /** When the card's last few writes left, its creation included. */
    departures = [];
    lingers = false;
    postponedTo = 0;
    retryAt = 0;
    resetAt = 0;
    wake;
    /** When the last write left, or else the card was created. */
    get lastWriteAt() {
      return this.leftAt(1);
    }
    hurry() {
      this.isUrgent = true;
      this.wake?.();
    }
    /** A call has just begun. */
    linger() {
      this.lingers = true;
    }
    /** What there is to write can wait until `at`. The card is looked at again meanwhile, since more may change. */
    postpone(at) {
      this.postponedTo = Math.min(at, performance.now() + LIVE_GAP_MS);
    }
    /** Closing cuts short every wait but those that Feishu asks for. */
    close() {
      this.isClosing = true;
      this.failures = this.retryAt = 0;
      this.wake?.();
    }
    created() {
      this.departures = [performance.now()];
    }
    /** A write leaves now. */
    writing() {
      this.departures = [...this.departures.slice(1 - BURST.writes), performance.now()];
      this.writes++;
    }
    failed(failure) {
      const now2 = performance.now();
      this.retryAt = now2 + backoffMs(++this.failures, failure, this.isClosing ? OWED_RETRY_MS : void 0);
      if (failure.waitMs) this.resetAt = now2 + backoffMs(0, failure);
    }
    /** `isOpen`: the card is in the chat. Until it is, only a failure makes it wait. */
    async due(isOpen) {
      const askedAt = performance.now();
      for (; ; ) {
        const pacedAt = isOpen ? this.pacedAt(askedAt) : 0;
        const ms = Math.ceil(Math.max(pacedAt, this.retryAt, this.resetAt) - performance.now());
        if (ms <= 0) break;
        await new Promise((resolve) => {
          const timer = setTimeout(resolve, ms);
          this.wake = () => (clearTimeout(timer), resolve());
        });
      }
      this.isUrgent = this.lingers = false;
      this.postponedTo = 0;
    }
    leftAt(writesAgo) {
      return this.departures.at(-writesAgo) ?? -Infinity;
    }
    pacedAt(askedAt) {
      if (this.isClosing) return this.leftAt(BURST.writes) + BURST.ms;
      const gatherMs = this.lingers && !this.isUrgent ? QUICK_CALL_MS : GATHER_MS;
      return Math.max(this.lastWriteAt + this.gapMs, askedAt + gatherMs, this.isUrgent ? 0 : this.postponedTo);
    }
    get gapMs() {
      const { shareMs } = this.load;
      if (this.isUrgent) return Math.max(MIN_GAP_MS, shareMs / 4);
      if (this.pace === "economy") return Math.max(shareMs, ...ECONOMY_GAPS_MS.slice(0, this.writes + 1));
      return this.writes === 0 ? MIN_GAP_MS : Math.max(shareMs, LIVE_GAP_MS);
    }
  };

  // card/feishu/card-sync.ts
  var PATIENCE = { batch: 2, content: 3, status: 2, panel: 1, note: 1, controls: 1, settings: 2 };
  var CONSEQUENCES = {
    batch: "elements cannot be replaced, using content writes",
    content: "the card takes no more text, the answer goes as a normal message",
    status: "the status line cannot be written",
    panel: "the process panel cannot be written",
    note: "the footer cannot be written",
    controls: "the buttons cannot be changed",
    settings: "the card cannot be closed"
  };
  var CardSync = class {
    constructor(created, onGiveUp) {
      this.onGiveUp = onGiveUp;
      for (const part2 of PARTS) this.shown.set(part2, valueOf(created, part2));
      this.answer = created.content;
      this.has = { panel: created.panel !== void 0, controls: created.controls !== void 0 };
      this.isStreaming = this.needsConfirming = created.streaming;
      if (created.note === void 0) this.givenUp.add("note");
    }
    onGiveUp;
    /** A part whose last write failed is missing here: that write may have landed. */
    shown = /* @__PURE__ */ new Map();
    rejections = /* @__PURE__ */ new Map();
    givenUp = /* @__PURE__ */ new Set();
    /** The answer that the card is known to hold. */
    answer;
    /** Feishu has been seen to accept typed text and show none of it, so the closing write repeats it. */
    wasTyped = false;
    /** Closing inside a batch is documented, but every other client closes with a call of its own. */
    needsConfirming;
    keepsText = false;
    has;
    isStreaming;
    mayReopen = true;
    get showsText() {
      return this.answer !== "";
    }
    get status() {
      return this.shown.get("status");
    }
    showsControls(view) {
      return this.shown.get("controls") === valueOf(view, "controls");
    }
    holds({ content }) {
      return this.answer === content;
    }
    /** Whatever text the card has, it keeps. */
    keepText() {
      this.keepsText = true;
    }
    /** The text is written again, whether or not it changes. */
    repeatText() {
      this.shown.delete("content");
    }
    /** Batches keep failing, where single writes may not. False if they have been given up already. */
    stopBatching(failure) {
      if (this.givenUp.has("batch")) return false;
      this.giveUp("batch", failure);
      return true;
    }
    /** The part is about to change to something that Feishu has not refused. */
    forgive(part2) {
      this.givenUp.delete(part2);
      this.rejections.delete(part2);
      if (part2 === "content") this.keepsText = false;
    }
    next(given) {
      const takesNoText = this.givenUp.has("content") && !this.keepsText;
      if (takesNoText && (given.streaming || !this.holds(given))) return void 0;
      const view = this.writable(given);
      const pending = PARTS.filter((part3) => this.isPending(view, part3));
      const part2 = view.streaming ? pending.findLast((each) => each !== "note") : pending[0];
      const isUnconfirmed = this.needsConfirming && !view.streaming && !this.givenUp.has("settings");
      if (!part2) return isUnconfirmed ? { ...settingsWrite(view), kind: "confirm", parts: [] } : void 0;
      const isTyping = view.streaming && part2 === "content";
      if (!isTyping && !this.givenUp.has("batch")) return batchWrite(view, pending, this.has);
      if (part2 === "settings") return settingsWrite(view);
      if (part2 === "controls" || part2 === "panel" && !this.has.panel)
        return batchWrite(view, [part2], this.has);
      if (this.isStreaming) return streamWrite(view, part2);
      const mayReopen = this.mayReopen && !this.givenUp.has("settings");
      return mayReopen ? settingsWrite({ ...view, streaming: true }) : batchWrite(view, [part2], this.has);
    }
    succeeded({ kind, parts }, given) {
      const view = this.writable(given);
      for (const part2 of parts) {
        this.shown.set(part2, valueOf(view, part2));
        this.rejections.delete(part2);
      }
      if (parts.includes("content")) [this.answer, this.wasTyped] = [given.content, kind === "stream"];
      if (parts.includes("panel")) this.has.panel = true;
      if (parts.includes("controls")) this.has.controls = view.controls !== void 0;
      if (kind === "confirm" || kind === "settings") this.needsConfirming = false;
      if (parts.includes("settings")) this.isStreaming = view.streaming;
      if (kind === "batch") this.rejections.delete("batch");
      if (kind === "stream") this.mayReopen = true;
      if (kind === "reopen") {
        [this.isStreaming, this.needsConfirming, this.mayReopen] = [true, true, false];
        if (!view.streaming) this.shown.delete("settings");
      }
    }
    failed(write, view, failure) {
      const { kind, parts } = write;
      const { trouble } = failure;
      for (const part2 of parts) this.shown.delete(part2);
      if (kind === "reopen" && !view.streaming) this.shown.delete("settings");
      const mayHaveLanded = trouble === "transient" || kind === "batch" && !["audit", "markup"].includes(trouble);
      if (parts.includes("content") && mayHaveLanded && !this.holds(view)) this.answer = void 0;
      const addsControls = parts.includes("controls") && !this.has.controls;
      if (addsControls) this.has.controls = true;
      if (trouble === "transient") return;
      if (kind === "confirm") this.reject("settings", failure);
      else if (kind === "reopen") this.mayReopen = false;
      else if (trouble === "expired" && this.isStreaming) this.isStreaming = false;
      else if (trouble === "duplicate" && parts.includes("panel") && !this.has.panel) this.has.panel = true;
      else if (trouble === "deleted" && parts.includes("controls") && !addsControls) this.has.controls = false;
      else this.reject(kind === "batch" && !this.givenUp.has("batch") ? "batch" : parts[0], failure);
    }
    isPending(view, part2) {
      const value2 = valueOf(view, part2);
      if (value2 === void 0 || this.givenUp.has(part2) || part2 === "content" && this.keepsText) return false;
      if (part2 === "controls" && !view.controls) return this.has.controls;
      const isRepeated = part2 === "content" && this.wasTyped && !view.streaming && !this.givenUp.has("batch");
      return isRepeated || value2 !== this.shown.get(part2);
    }
    reject(subject = "content", failure) {
      const count2 = (this.rejections.get(subject) ?? 0) + 1;
      this.rejections.set(subject, count2);
      if (count2 >= PATIENCE[subject]) this.giveUp(subject, failure);
    }
    giveUp(subject, failure) {
      this.givenUp.add(subject);
      this.onGiveUp(CONSEQUENCES[subject], failure);
    }
    writable(view) {
      if (view.streaming || !this.givenUp.has("status")) return view;
      return { ...view, content: `${view.content}

${view.status}` };
    }
  };

  // card/feishu/card-opener.ts
  var MAX_SETBACKS = 5;
  var SENDS_FOR_EACH = 3;
  var invisibleMark = () => Array.from({ length: 40 }, () => Math.random() < 0.5 ? "​" : "‌").join("");
  function unknownView(view, hasButton) {
    const unknown = "\0";
    return {
      content: unknown,
      status: unknown,
      note: view.note && unknown,
      controls: hasButton ? [] : void 0,
      summary: unknown,
      streaming: true
    };
  }
  var CardOpener = class {
    constructor(channel, source, cadence) {
      this.channel = channel;
      this.source = source;
      this.cadence = cadence;
      const inherited = source.custody.follow(this);
      if (inherited) this.adopt(inherited);
    }
    channel;
    source;
    cadence;
    card;
    messageId;
    isSent = false;
    /** A send that was never confirmed may have arrived, and must not be made now. */
    sendsNoMore = false;
    setbacks = 0;
    /** One try. A `transient` failure asks for another. */
    async open(isWanted) {
      if (this.source.custody.isTransferred) return NO_RESPONSE;
      const failure = (this.card ? void 0 : await this.create(isWanted)) ?? await this.send();
      if (!failure) return void 0;
      const again = { ...failure, trouble: "transient" };
      if (failure.trouble === "markup" && this.source.simplify()) return this.discard(), again;
      if (!["unready", "spent"].includes(failure.trouble) || ++this.setbacks > MAX_SETBACKS) return failure;
      if (failure.trouble === "spent") return await this.findOrReplace() ? void 0 : again;
      if (this.setbacks === SENDS_FOR_EACH) this.discard();
      return again;
    }
    adopt(card) {
      const { api, ledger, journal } = this.channel;
      const view = this.source.view();
      this.card = {
        entity: new CardEntity(api, ledger, card, this.source.custody),
        created: { ...view, content: "" },
        uuid: card.uuid,
        sync: new CardSync(unknownView(view, card.hasButton), journal.refused.bind(journal))
      };
      [this.isSent, this.messageId] = [card.messageId !== void 0, card.messageId];
      this.card.entity.list();
    }
    async create(isWanted) {
      const { api, ledger, journal, queue } = this.channel;
      const created = this.source.view();
      const data = { type: "card_json", data: JSON.stringify(cardJson(created)) };
      const result = await api.call(() => ({ method: "POST", route: "/cardkit/v1/cards", data }));
      if (!result.ok) return result;
      const id = filled(result.data.card_id);
      if (!id) return { ok: false, trouble: "gone", code: 0 };
      if (!isWanted()) return void 0;
      const entity3 = new CardEntity(
        api,
        ledger,
        { id, hasButton: created.controls !== void 0 },
        this.source.custody
      );
      this.card = {
        entity: entity3,
        created,
        uuid: newUuid(),
        sync: new CardSync(created, journal.refused.bind(journal))
      };
      entity3.list();
      queue.moved();
      this.cadence.created();
      return void 0;
    }
    async send() {
      if (!this.card) return void 0;
      if (this.source.custody.isTransferred) return NO_RESPONSE;
      const { entity: entity3, uuid: uuid2 } = this.card;
      const sent = await this.channel.chat.sendCard({ type: "card", data: { card_id: entity3.id } }, uuid2);
      if (!sent.ok) return sent;
      this.channel.queue.moved();
      [this.isSent, this.messageId] = [true, filled(sent.data.message_id)];
      this.source.custody.save();
      return void 0;
    }
    /** Writing on to a card that never arrived would lose the answer, so only one that is seen there is kept. */
    async findOrReplace() {
      const { card, channel } = this;
      if (!card) return false;
      const mark = invisibleMark();
      const marked = { ...card.created, status: card.created.status + mark };
      await card.entity.write(batchWrite(marked, ["status"]));
      this.messageId = await channel.chat.findCard(mark);
      this.isSent = this.messageId !== void 0;
      if (this.isSent) return true;
      this.card = void 0;
      await closeStray(card.entity, this.source.superseded, { erasesText: true });
      return false;
    }
    discard() {
      this.card?.entity.unlist("forget");
      this.card = void 0;
    }
  };

  // card/feishu/typewriter.ts
  var MS_PER_CHAR = TYPEWRITER.print_frequency_ms.default / TYPEWRITER.print_step.default;
  var MAX_STILL_MS = 1e3;
  var MAX_LAG_MS = 3e3;
  var TOLERANCE_MS = 150;
  var CATCH_UP_MS = MAX_LAG_MS / 2;
  var MARKUP = /\]\([^()]*\)|<[^<>]*>|&#?\w+(?=;)|-{3,}|[*~`#|[]/g;
  var Typewriter = class {
    /** `text` is what the card was created with. */
    constructor(text2) {
      this.text = text2;
    }
    text;
    /** What has come since the last write. */
    arrivals = [];
    /** The earliest that it can have typed all that it was given. */
    idleAt = -Infinity;
    /** When some of what it was given becomes late, unless a write shows it first. */
    lateAt = Infinity;
    /** It needs another write to show its text in time, even if no more comes. */
    get isBehind() {
      return this.lateAt + TOLERANCE_MS < this.idleAt;
    }
    /** The text to show is now `text`, and began to change at `since`. Returns when it must be written. */
    dueAt(text2, since) {
      if (!text2.startsWith(this.text)) return since;
      if (text2.length > (this.arrivals.at(-1)?.end ?? this.text.length))
        this.arrivals.push({ since, end: text2.length });
      const starts = this.arrivals.map(
        (arrival) => arrival.since + MAX_LAG_MS - Math.min(this.typingMs(arrival), CATCH_UP_MS)
      );
      return Math.min(this.idleAt + MAX_STILL_MS, this.lateAt, ...starts);
    }
    /** A write that left at `at` has streamed `text`. Feishu types only a text that continues the one before. */
    streamed(text2, at) {
      if (!text2.startsWith(this.text)) return this.replaced(text2, at);
      const late = this.arrivals.find(
        (arrival) => at + this.typingMs(arrival) > arrival.since + MAX_LAG_MS + TOLERANCE_MS
      );
      this.lateAt = late ? Math.max(late.since + MAX_LAG_MS, at + CATCH_UP_MS) : Infinity;
      this.idleAt = at + MS_PER_CHAR * [...text2.slice(this.text.length).replace(MARKUP, "")].length;
      this.text = text2;
      this.arrivals = [];
    }
    /** A write that left at `at` has shown `text` at once. */
    replaced(text2, at) {
      this.lateAt = Infinity;
      this.idleAt = at;
      this.text = text2;
      this.arrivals = [];
    }
    /** The longest that it can take from the next write to the end of this arrival. */
    typingMs({ end }) {
      return MS_PER_CHAR * (end - this.text.length);
    }
  };

  // card/feishu/live-card.ts
  var HALTING = ["token", "gone", "denied", "quota"];
  var SUSPECT_AFTER = 4;
  var CONTROLS_WAIT_MS = 8e3;
  var LiveCard = class {
    constructor(channel, source) {
      this.channel = channel;
      this.source = source;
      this.cadence = new Cadence(channel.api.connection.load, channel.pace);
      this.opener = new CardOpener(channel, source, this.cadence);
    }
    channel;
    source;
    opener;
    cadence;
    typewriter;
    halt;
    isDirty = false;
    /** The first time that the view may have changed since it was last read. */
    changedAt;
    isClosing = false;
    /** The closing view is the card's last word, and no step on the way to it. */
    isLast = false;
    isDraining = false;
    draining = Promise.resolve();
    wasReachable = false;
    /** Tells whoever waits for the close that the card keeps failing while messages would get through. */
    onStuck;
    get messageId() {
      return this.opener.messageId;
    }
    get isInChat() {
      return this.opener.isSent;
    }
    get showsText() {
      return this.opener.card?.sync.showsText === true;
    }
    /** What the card said when it was sent. Only that has notified anyone. */
    get sentWith() {
      return this.opener.card?.created;
    }
    shows(status) {
      return this.isInChat && this.opener.card?.sync.status === status;
    }
    /** The view may have changed. The first call opens the card. */
    touch() {
      this.changedAt ??= performance.now();
      this.isDirty = true;
      if (!this.isDraining) this.draining = this.drain();
    }
    /** What the card shows is now wrong, and not just behind. */
    hurry() {
      this.cadence.hurry();
    }
    /** Resolves to whether the chat can see the controls of the view, once it can or nothing more is being tried. */
    async showsControls() {
      const isShown = () => this.isInChat && this.opener.card?.sync.showsControls(this.source.view()) === true;
      await waitUntil(() => isShown() || !this.isDraining, CONTROLS_WAIT_MS);
      return isShown();
    }
    /** The controls are about to change, perhaps to something that Feishu will take. */
    retryControls() {
      this.opener.card?.sync.forgive("controls");
    }
    /** What the card is about to show may be over in a moment. */
    linger() {
      this.cadence.linger();
    }
    /** Writes the closing view. Resolves to whether the chat can see its content. */
    async finish({ isLast = true } = {}) {
      const trouble = typeof this.halt === "object" ? this.halt.trouble : this.halt;
      if (trouble === "token" || trouble === "fault") this.halt = void 0;
      await this.close(isLast);
      const holds = this.isInChat && this.opener.card?.sync.holds(this.source.view()) === true;
      if (!holds && this.isDraining) await this.stop();
      return holds;
    }
    /** Recalls the card. Where Feishu does not allow that, closes it on `mark`. */
    async withdraw(mark) {
      await this.stop();
      const { messageId } = this;
      if (messageId) {
        const result = await this.channel.queue.persist(() => this.channel.chat.recall(messageId));
        if (result.ok || result.trouble === "no-target") return this.opener.card?.entity.unlist("forget");
      }
      await this.replaceWith(mark());
    }
    /** Closes the card on another view than its source's, if it is in the chat or may be. */
    async replaceWith(view, { keepsText = false } = {}) {
      const { card } = this.opener;
      if (!card) return;
      if (keepsText) card.sync.keepText();
      else card.sync.forgive("content");
      this.source = { ...this.source, view: () => view, simplify: () => false };
      this.opener.sendsNoMore = true;
      this.halt = void 0;
      await this.close(true);
    }
    /** Nothing more can be written for now, though the card is not finished. */
    leave(failure) {
      this.halt ??= failure;
    }
    /** The turn has done what it can. A card that it could not close is left for a later try. */
    release() {
      void this.draining.then(() => {
        if (this.isDraining) return;
        const mayClose = typeof this.halt === "object" && stopsEverything(this.halt);
        this.opener.card?.entity.unlist(mayClose ? "leave" : "forget");
      });
    }
    stop() {
      this.halt ??= "withdrawn";
      this.isClosing = true;
      this.cadence.close();
      return this.draining;
    }
    async close(isLast) {
      this.opener.card?.sync.forgive("settings");
      this.retryControls();
      [this.isClosing, this.isLast, this.wasReachable] = [true, isLast, false];
      this.cadence.close();
      this.touch();
      this.channel.queue.track(this.draining);
      await Promise.race([this.draining, new Promise((resolve) => this.onStuck = resolve)]);
      this.onStuck = void 0;
    }
    async drain() {
      const { load } = this.channel.api.connection;
      const { opener } = this;
      this.isDraining = true;
      load.writers++;
      try {
        while (this.isDirty && !this.halt) {
          const card = opener.isSent || opener.sendsNoMore ? opener.card : void 0;
          await this.cadence.due(card !== void 0);
          if (!card) await this.channel.chat.hasRoom(() => this.isClosing);
          if (this.halt) break;
          const failure = await (card ? this.write(card) : this.open());
          if (failure?.trouble === "transient") await this.bear(failure);
          else [this.cadence.failures, this.wasReachable] = [0, false];
        }
      } catch (error) {
        this.halt = "fault";
        this.channel.journal.fault(error);
      } finally {
        load.writers--;
        this.isDraining = false;
      }
    }
    async open() {
      const failure = await this.opener.open(() => !this.halt);
      if (failure && failure.trouble !== "transient") {
        this.halt ??= failure;
        this.channel.journal.refused("the card cannot be opened, using normal messages", failure);
        this.channel.journal.fellShort("fallback");
      }
      return failure;
    }
    async write({ entity: entity3, sync, created }) {
      const typewriter = this.typewriter ??= new Typewriter(created.content);
      const view = this.source.view();
      const write = sync.next(view);
      const changedAt = this.changedAt ?? performance.now();
      this.changedAt = void 0;
      this.isDirty = false;
      if (!write) return void 0;
      const hasText = write.parts.includes("content");
      const isTyped = hasText && write.kind === "stream" && !this.isClosing;
      const dueAt = isTyped ? typewriter.dueAt(view.content, changedAt) : 0;
      if (dueAt > performance.now()) {
        this.cadence.postpone(dueAt);
        this.isDirty = true;
        return void 0;
      }
      if (write.kind !== "confirm") entity3.list();
      const result = await entity3.write(write, () => this.cadence.writing());
      if (result.ok) {
        this.channel.queue.moved();
        sync.succeeded(write, view);
        if (isTyped) typewriter.streamed(view.content, this.cadence.lastWriteAt);
        else if (hasText) typewriter.replaced(view.content, this.cadence.lastWriteAt);
        if (isTyped && typewriter.isBehind && this.channel.pace === "live") sync.repeatText();
        const next = sync.next(view);
        this.isDirty ||= next !== void 0;
        if (this.isLast && !view.streaming && (!next || next.kind === "confirm")) entity3.unlist("forget");
        return void 0;
      }
      if (HALTING.includes(result.trouble)) {
        this.halt ??= result;
        this.channel.journal.refused("the card cannot be written", result);
        if (result.trouble !== "token") this.channel.journal.fellShort("fallback");
      } else if (result.trouble === "markup" && hasText) {
        this.source.simplify();
      }
      if (write.parts.includes("controls")) this.hurry();
      sync.failed(write, view, result);
      this.isDirty ||= result.trouble !== "transient";
      return result;
    }
    /** Decides whether a transient failure is followed by another try. */
    async bear(failure) {
      const { cadence, channel } = this;
      cadence.failed(failure);
      const isSuspect = cadence.failures >= SUSPECT_AFTER;
      if (!this.isClosing) {
        this.isDirty = !isSuspect || this.isDirty && this.isInChat;
        return;
      }
      this.isDirty = true;
      channel.journal.failing(failure);
      if (!channel.queue.isPatient) this.halt ??= failure;
      else if (!isSuspect || !this.onStuck) return;
      else if (!this.wasReachable) this.wasReachable = await channel.chat.isReachable();
      else if (!this.isInChat || !this.opener.card?.sync.stopBatching(failure)) this.onStuck();
    }
  };

  // card/session/publisher.ts
  function owedReply({ card, pages, overflow }, ending) {
    const { reply: text2, newest, isPause, notice } = ending;
    return { kind: "reply", card, text: text2, newest, notice, ...isPause ? { pages: [] } : { pages, overflow } };
  }
  var owedClose = (view) => ({ kind: "close", view: { ...view, content: "" } });
  var Publisher = class {
    /** `inherited` is the card as an earlier try left it. */
    constructor(context, subject, inherited) {
      this.context = context;
      this.subject = subject;
      this.custody = new CardCustody(inherited);
    }
    context;
    subject;
    card;
    custody;
    /** The reply as the chat has it, once the turn has closed. */
    published = "";
    /** As much of it as went on cards, as their Markdown. */
    onCards = "";
    /** A page or a normal message has gone since the card closed, which notified the chat. */
    hasSentMore = false;
    /** The chat has been told why the reply is not whole. */
    hasExplained = false;
    /** The live card holds all of `published`, so that a later reply can join it there. */
    isAmendable = true;
    /** The reply as far as it has been sent, whether or not Feishu took it. A later one adds only what is new. */
    tried = "";
    closedOn;
    /** Stands in the status line while "done" would be untrue. */
    caveat;
    live() {
      return this.card ??= new LiveCard(this.context, {
        view: () => this.withCaveat(this.subject.layout().card),
        simplify: () => this.subject.simplify(),
        superseded: this.words.moved,
        custody: this.custody
      });
    }
    /**
     * Puts a close on disk before its task runs. `onCard` is what it owes while the card can take it,
     * and `added` is the text that no earlier close has had.
     */
    owe(onCard, added, slot) {
      const { queue, outbox } = this.context;
      const asText2 = () => outbox.textMessages(added);
      if (this.custody.isTransferred) return queue.owe(asText2, void 0, slot);
      return queue.owe(() => this.isAmendable ? onCard() : asText2(), this.custody, slot);
    }
    /** Rejects if Feishu took some of the reply in no form. */
    publish(ending) {
      return this.explaining(async () => {
        if (!this.isAmendable || !await this.onCard(ending)) await this.asMessages(ending);
      });
    }
    /** Does what an earlier try has left of a publication that it began. Rejects as `publish` does. */
    resume(items) {
      const messages = items.flatMap((item) => item.kind === "close" || item.kind === "recall" ? [] : [item]);
      const last = items.find((item) => item.kind === "close" || item.kind === "recall");
      return this.explaining(async () => {
        if (last) this.live();
        this.hasSentMore ||= messages.length > 0;
        await this.context.outbox.sendAll(messages, last && [last]);
        if (last?.kind === "recall") await this.recall(() => last.view);
        if (last?.kind !== "close") return;
        await this.card?.replaceWith(last.view, { keepsText: true });
        this.oweUntilClosed(last.view);
      });
    }
    /** Our own code has failed, and `reply` has gone as a normal message. */
    async abandon(reply, holdsAnswer) {
      const isEmpty2 = this.published === "" && !holdsAnswer;
      [this.isAmendable, this.hasSentMore] = [false, true];
      this.published ||= reply;
      if (isEmpty2) await this.withdraw(this.words.moved);
      else this.card?.release();
    }
    withdraw(notice = "") {
      return this.recall(() => this.mark(notice));
    }
    /** What a later try needs to withdraw the card. */
    owedRecall(notice = "") {
      return this.card ? [{ kind: "recall", view: this.mark(notice) }] : [];
    }
    get words() {
      return CARD_WORDS[this.context.look.settings.language];
    }
    async explaining(send) {
      try {
        await send();
      } catch (error) {
        if (error instanceof Undelivered) await this.explain(error.failure);
        throw error;
      } finally {
        this.card?.release();
      }
    }
    async recall(mark) {
      const { card, custody } = this;
      this.card = void 0;
      await card?.withdraw(mark).finally(() => card.release());
      custody.follow(void 0);
      this.context.queue.current?.setRemaining([]);
    }
    /** Where the card alone keeps failing, its close goes on after the task. */
    oweUntilClosed(view) {
      const { custody, context } = this;
      context.queue.throwIfTransferred();
      if (custody.isOpen) custody.keepUntilClosed(context.queue.owe(() => [owedClose(view)], custody));
    }
    /** False if the card does not take the reply. */
    async onCard(ending) {
      const { context, subject } = this;
      const { shown, reply, isPause } = ending;
      let pages = 0;
      let holds = false;
      try {
        context.queue.current?.setRemaining([owedReply(subject.layout(), ending)]);
        pages = isPause ? 0 : subject.layout().pages.length;
        if (pages > 0) this.caveat = `${OUTCOME_ICONS.working} ${this.words.sending} · 📄 1/${pages + 1}`;
        holds = await this.live().finish({ isLast: pages === 0 });
      } catch (error) {
        context.journal.fault(error);
      }
      context.queue.throwIfTransferred();
      if (!holds) return false;
      const layout = subject.layout();
      [this.published, this.closedOn, this.onCards] = [reply, layout.card, layout.card.content];
      if (!isPause && pages + layout.pages.length > 0) {
        [this.published, this.isAmendable, this.hasSentMore] = [shown, false, true];
        await context.outbox.sendAll(context.outbox.pageMessages(layout), [owedClose(layout.card)]);
        this.onCards += layout.pages.map(({ content }) => content).join("");
        this.caveat = void 0;
        await this.live().finish();
      }
      this.oweUntilClosed(layout.card);
      return true;
    }
    async asMessages({ reply, newest }) {
      const { published, card, closedOn, context, isAmendable: hasRefused } = this;
      if (hasRefused && (published !== "" || reply === "")) {
        await card?.replaceWith(closedOn ?? this.mark(""), { keepsText: published === "" });
      }
      this.isAmendable = false;
      const sent = this.tried || published;
      if (reply === "" || repeatsAnswer([sent], reply)) return;
      if (hasRefused) context.journal.fellShort("fallback");
      this.tried = reply;
      const messages = context.outbox.textMessages(reply.startsWith(sent) ? reply.slice(sent.length) : newest);
      await context.outbox.sendAll(messages, sent === "" ? this.owedRecall(this.words.moved) : []);
      [this.published, this.hasSentMore] = [reply, true];
      if (sent === "") await this.withdraw(this.words.moved);
    }
    /** The card keeps its text, and says why the reply stops there. */
    async explain(failure) {
      const { card } = this;
      if (failure.trouble === "quota") return card?.leave(failure);
      const { cutShort } = this.words;
      const why = `${OUTCOME_ICONS.failed} ${failure.trouble === "audit" ? cutShort.audit : cutShort.refused}`;
      const closed2 = this.closedOn ?? this.subject.bare();
      const view = { ...closed2, content: "", status: grey(why), summary: why };
      await card?.replaceWith(view, { keepsText: true });
      if (stopsEverything(failure)) return;
      this.hasExplained = card?.shows(view.status) === true || !await this.context.outbox.sendNote(why);
    }
    withCaveat(view) {
      return this.caveat ? { ...view, status: grey(this.caveat) } : view;
    }
    /** The closed card with a notice in place of the answer. */
    mark(notice) {
      const card = this.subject.bare();
      return notice ? { ...card, content: grey(notice), summary: notice } : card;
    }
  };

  // card/session/redelivery.ts
  var LOSSES = {
    expired: "it could not be delivered within 24 hours",
    muted: "the chat has been muted since",
    unsaved: "the disk was full or too much was owed, so it was in memory alone",
    unreadable: "its file cannot be read"
  };
  var StoredReply = class {
    stored = {
      card: { content: "", status: "", summary: "", streaming: false },
      isFull: false,
      pages: []
    };
    isPlain = false;
    show(item) {
      if (item.kind === "reply") this.stored = { ...item, isFull: item.pages.length > 0 };
      else if (item.kind === "close" || item.kind === "recall")
        this.stored = { ...this.stored, card: item.view };
      this.isPlain = false;
    }
    layout() {
      return this.stored;
    }
    bare() {
      return { ...this.stored.card, content: "" };
    }
    simplify() {
      const { card } = this.stored;
      if (this.isPlain) return false;
      this.isPlain = true;
      this.stored = { ...this.stored, card: { ...card, content: escapeAnswer(card.content, true) } };
      return true;
    }
  };
  var Redelivery = class {
    constructor(job, channels, store, sdk) {
      this.job = job;
      this.channels = channels;
      this.store = store;
      this.sdk = sdk;
      this.readable = job.deliveries.flatMap(
        ({ slot, file }) => typeof file === "string" ? [] : [{ slot, file }]
      );
      this.to = this.readable[0]?.file.to;
      this.cardIds = [...new Set(this.readable.flatMap(({ file }) => file.card?.id ?? []))];
      this.journal = channels.backgroundJournal(this.to?.accountId ?? "unknown", "redelivery");
    }
    job;
    channels;
    store;
    sdk;
    /** None if no file of the job's can be read. */
    to;
    cardIds;
    readable;
    journal;
    subject = new StoredReply();
    isDropped = false;
    /** What is neither delivered nor dropped is left for a later try. Never rejects. */
    async run() {
      const { job, journal, to } = this;
      try {
        for (const { slot, file } of job.deliveries) {
          if (file !== "unsaved" && file !== "unreadable") continue;
          slot.delete();
          journal.dropped(file, LOSSES[file]);
        }
        if (this.isExpired) this.drop("expired");
        else if (to) await this.deliver(to);
      } catch (error) {
        journal.fault(error);
      }
      for (const { slot } of job.deliveries) slot.release();
      journal.report();
      return this.isDropped ? "dropped" : "tried";
    }
    get ageMs() {
      return Date.now() - this.job.since;
    }
    get isExpired() {
      return this.ageMs > OWED_LIMITS.ageMs;
    }
    drop(why) {
      this.isDropped = true;
      for (const { slot } of this.job.deliveries) slot.delete();
      this.journal.dropped(why, LOSSES[why]);
    }
    async deliver(to) {
      const { channels, journal, job } = this;
      const params = this.paramsFor(to);
      const settings = this.store.settings();
      const queue = channels.queue(journal, {
        newSlot: () => job.newSlot(to),
        patienceMs: Math.min(PATIENCE_MS, PATIENCE_MS - this.ageMs)
      });
      const look = { settings, isGroup: isGroupChat(params), asker: to.asker };
      const context = { ...channels.reopen(params, settings, journal, queue), look };
      if (!await this.untilReachable(context)) return;
      if (job.deliveries.every(({ slot }) => slot.isTransferred)) return;
      if (await isMuted(this.paramsFor(to), this.sdk)) return this.drop("muted");
      const publisher = new Publisher(
        context,
        this.subject,
        this.readable.find(({ file }) => file.card)?.file.card
      );
      const isMedia = ({ items }) => Number(items[0]?.kind === "attachment");
      const inOrder = [...this.readable].sort((a, b) => isMedia(a.file) - isMedia(b.file));
      const deliveries = inOrder.map(({ slot, file: { card, items } }) => {
        const reply = items.find((item) => item.kind === "reply");
        if (reply) return { items, owed: publisher.owe(() => items, reply.newest, slot) };
        return { items, owed: queue.owe(() => items, card && publisher.custody, slot) };
      });
      const noteFault = (error) => error instanceof Undelivered || journal.fault(error);
      for (const { items, owed } of deliveries)
        queue.enqueue(() => this.send(items, publisher), 0, owed).catch(noteFault);
      queue.enqueue(() => this.notify(context, publisher)).catch(noteFault);
      await queue.idle();
    }
    paramsFor(to) {
      const cfg = this.channels.currentConfig();
      if (!cfg) throw new Error("The config cannot be read");
      return { ...to, cfg, runtime: { error: (line3) => console.error(line3) } };
    }
    /** False if Feishu stays away for as long as this try may wait. */
    async untilReachable({ queue, chat }) {
      let isReachable = false;
      const probe = async () => await chat.isReachable() ? { ok: true } : NO_RESPONSE;
      await queue.enqueue(async () => isReachable = (await queue.persist(probe)).ok);
      await queue.idle();
      return isReachable;
    }
    async send(items, publisher) {
      for (const item of items) this.subject.show(item);
      const reply = items.find((item) => item.kind === "reply");
      if (!reply) return publisher.resume(items.filter((item) => item.kind !== "reply"));
      const { text: text2, newest, notice } = reply;
      await publisher.publish({ shown: text2, reply: text2, newest, notice, isPause: false });
    }
    /** The turn that would have sent the finish notice is gone. */
    async notify(context, publisher) {
      const { card, custody, published, hasSentMore } = publisher;
      const items = this.readable.flatMap(({ file }) => file.items);
      const reply = items.findLast((item) => item.kind === "reply");
      if (!reply?.notice || published === "" || !card?.isInChat || custody.isTransferred) return;
      await sendNotice(context, {
        hasFailed: reply.notice.hasFailed,
        elapsedMs: Date.now() - reply.notice.startedAt,
        content: reply.card.content,
        sentWith: card.sentWith?.content ?? "",
        hasSentMore
      });
    }
  };

  // card/session/recovery.ts
  var RETRY_MS = 5 * 6e4;
  var DISMISSAL_CHECK_MS = 1e4;
  var Recovery = class {
    constructor(channels, store, sdk) {
      this.channels = channels;
      this.store = store;
      this.sdk = sdk;
      this.resumedJobs = new ResumedJobs(sdk);
      store.owed.onUnfinished = () => this.retryAt(now() + RETRY_MS);
    }
    channels;
    store;
    sdk;
    resumedJobs;
    /** The ids of the cards that are being closed, or that a redelivery has. */
    busyCards = /* @__PURE__ */ new Set();
    timer;
    /** Never throws. */
    run(served) {
      this.redeliver(this.store.owed.claim({ isServing: served !== void 0 }));
      const cards = this.unattendedCards(served);
      for (const accountId of new Set(cards.map(({ account }) => account))) {
        const ofAccount = cards.filter(({ account }) => account === accountId);
        void this.closeStrays(accountId, ofAccount, served?.cfg);
      }
    }
    retryAt(dueAt) {
      this.timer ??= setTimeout(() => {
        this.timer = void 0;
        if (now() >= dueAt || this.store.isDismissed()) this.run();
        else this.retryAt(dueAt);
      }, DISMISSAL_CHECK_MS).unref();
    }
    /** The open cards that no turn writes, and those whose delivery someone has deleted. */
    unattendedCards(served) {
      const { openCards, owed } = this.store;
      const abandoned = owed.takeAbandonedCards().filter(({ id }) => openCards.mayBeOpen(id));
      if (!this.store.isInCharge()) return [];
      const strays = openCards.strays({ isServing: served !== void 0 });
      const due = strays.filter(({ account }) => !served || account === served.accountId);
      const byId = new Map([...due, ...abandoned].map((card) => [card.id, card]));
      return [...byId.values()].filter(({ id }) => !this.busyCards.has(id));
    }
    /** Each chat gets its replies in the order in which they became owed. */
    redeliver(jobs) {
      const chats = /* @__PURE__ */ new Map();
      for (const job of jobs) {
        const redelivery = new Redelivery(job, this.channels, this.store, this.sdk);
        const { to, cardIds } = redelivery;
        const run = async () => {
          const isDropped = await redelivery.run() === "dropped";
          for (const id of cardIds) this.busyCards.delete(id);
          if (isDropped && to) void this.interrupt(to.accountId, cardIds);
        };
        for (const id of cardIds) this.busyCards.add(id);
        chats.set(to?.chatId, chats.get(to?.chatId)?.then(run) ?? run());
      }
    }
    /** Closes the cards whose reply will not come. */
    async interrupt(accountId, cardIds) {
      const { openCards } = this.store;
      for (const id of cardIds) openCards.ledger(accountId).leave(id);
      const cards = openCards.strays({ isServing: false }).filter(({ id }) => cardIds.includes(id));
      await this.closeStrays(accountId, cards);
    }
    /** `servingConfig` is given once turns have run, when a session's state no longer tells of a resumed one. */
    async closeStrays(accountId, cards, servingConfig) {
      if (cards.length === 0) return;
      const { channels, store } = this;
      const journal = channels.backgroundJournal(accountId, "task");
      const queue = channels.queue(journal);
      let hasFailed2 = false;
      for (const { id } of cards) this.busyCards.add(id);
      try {
        const cfg = servingConfig ?? channels.currentConfig();
        if (!cfg) return;
        const api = channels.apiFor(cfg, accountId, journal);
        const close = async (card, status) => {
          if (hasFailed2) return;
          const entity3 = new CardEntity(api, store.openCards.ledger(accountId), card);
          const result = await queue.persist(
            async () => await closeStray(entity3, status) ?? { ok: true }
          );
          if (result.ok) return;
          hasFailed2 = true;
          journal.refused("an interrupted card cannot be closed yet", result);
        };
        const closeWhenKnown = async (card) => {
          const isResumed = !servingConfig && await this.isResumed(card, cards, cfg);
          const outcome = isResumed ? "resumed" : "interrupted";
          await queue.enqueue(() => close(card, strayStatus(outcome, store.settings().language)));
        };
        await Promise.all(cards.map(closeWhenKnown));
        await queue.idle();
      } catch (error) {
        journal.fault(error);
      } finally {
        for (const { id } of cards) this.busyCards.delete(id);
        journal.report();
      }
    }
    /** A session has one run at a time, which is that of its oldest card. The others were waiting behind it. */
    async isResumed(card, cards, cfg) {
      const { job } = card;
      if (!job) return false;
      const oldest = cards.find((other) => other.job?.sessionKey === job.sessionKey);
      return oldest === card ? this.resumedJobs.isRunResumed(job, cfg) : this.resumedJobs.isDispatchedAgain(job);
    }
  };

  // card/session/channels.ts
  var TIMEOUT_MS = 15e3;
  var STOCK_CHUNK_CHARS = 4e3;
  function lookUp(map, key, make) {
    if (!map.has(key)) map.set(key, make());
    return map.get(key);
  }
  function addressOf({ params, account, asker }) {
    const { agentId, sessionKey, chatId, sendTarget, rootId } = params;
    const { replyToMessageId, skipReplyToInMessages, replyInThread, threadReply } = params;
    return {
      accountId: account.accountId,
      agentId,
      sessionKey,
      chatId,
      sendTarget,
      replyToMessageId,
      skipReplyToInMessages,
      replyInThread,
      threadReply,
      rootId,
      asker
    };
  }
  var ChatChannels = class {
    constructor(seam, store, host) {
      this.seam = seam;
      this.store = store;
      this.host = host;
      this.stockCalls = new StockCalls(seam.Lark);
      this.recovery = new Recovery(this, store, host.sdk);
    }
    seam;
    store;
    host;
    stockCalls;
    backlog = new Backlog();
    accounts = /* @__PURE__ */ new Map();
    loads = /* @__PURE__ */ new Map();
    recovery;
    /** To be called in the async context of the inbound message. Each channel that it makes counts its own calls. */
    to(turn, settings) {
      const { store } = this;
      const { params, account } = turn;
      const { agentId, sessionKey, replyToMessageId: messageId } = params;
      this.recovery.resumedJobs.noteDispatch(messageId);
      const connection = this.connect(account);
      return (isTask) => {
        const journal = new Journal(
          this.stateOf(account.accountId),
          {
            log: (line3) => params.runtime.log?.(line3),
            error: (line3) => params.runtime.error?.(line3),
            recordUsage: (counts) => store.recordUsage(counts),
            recordTurn: (report2) => {
              store.recordTurn(report2);
              if (report2.delivery === "card")
                this.recovery.run({ accountId: account.accountId, cfg: params.cfg });
            }
          },
          isTask ? "task" : "turn"
        );
        const job = sessionKey && !isTask ? { agentId, sessionKey, messageId } : void 0;
        return this.channel(turn, settings, {
          api: new Api(connection, journal),
          journal,
          queue: this.queue(journal, { newSlot: store.owed.slotsFor(addressOf(turn)) }),
          ledger: store.openCards.ledger(account.accountId, job)
        });
      };
    }
    /** Delivers what an earlier load still owed, and closes the cards that it left open. Never throws. */
    recover() {
      this.recovery.run();
    }
    /** The config as it is now. Throws while the plugin has no runtime. */
    currentConfig() {
      return this.seam.getFeishuRuntime().config?.current?.();
    }
    /** For work that no message has set off. */
    backgroundJournal(accountId, kind) {
      const { store } = this;
      const sinks = {
        error: (line3) => console.error(line3),
        recordUsage: store.recordUsage.bind(store)
      };
      return new Journal(
        this.stateOf(accountId),
        { ...sinks, recordTurn: ({ counts }) => store.recordUsage(counts) },
        kind
      );
    }
    apiFor(cfg, accountId, journal) {
      return new Api(this.connect(this.seam.resolveFeishuRuntimeAccount({ cfg, accountId })), journal);
    }
    /** The channel of a turn that is over, for what it still owes. */
    reopen(params, settings, journal, queue) {
      const account = this.seam.resolveFeishuRuntimeAccount(params);
      return this.channel({ params, account, plain: this.host.plainReply(params) }, settings, {
        api: new Api(this.connect(account), journal),
        journal,
        queue,
        ledger: this.store.openCards.ledger(account.accountId)
      });
    }
    queue(journal, options = {}) {
      return new DeliveryQueue(this.backlog, {
        ...options,
        onLateError: (error) => error instanceof Undelivered || journal.fault(error),
        onTransferred: () => journal.transferred()
      });
    }
    channel(turn, settings, parts) {
      const route = routeOf(turn.params);
      const chat = new Chat(parts.api, route, this.seam.resolveReceiveIdType(route.to));
      const channel = { ...parts, chat, pace: settings.pace };
      const senders = this.senders(turn, parts.journal, CARD_WORDS[settings.language].fileName);
      return { ...channel, outbox: new Outbox(channel, senders) };
    }
    stateOf(id) {
      return lookUp(this.accounts, id, () => ({ id }));
    }
    connect(account) {
      const client = this.seam.createFeishuClient(account);
      const tokenKey = this.seam.Lark?.CTenantAccessToken;
      return {
        client,
        load: lookUp(this.loads, account.appId ?? account.accountId, () => new AppLoad()),
        timeoutMs: account.config?.httpTimeoutMs ?? TIMEOUT_MS,
        inContext: process.getBuiltinModule("node:async_hooks").AsyncLocalStorage.snapshot(),
        async forgetToken() {
          if (tokenKey) await client.cache?.set(tokenKey, "", 1, { namespace: account.appId });
        }
      };
    }
    senders({ params, account, plain: plain2 }, journal, fileName) {
      const { sendMediaFeishu: sendMediaFeishu2 } = this.seam;
      const { cfg, accountId } = params;
      return {
        chars: account.config?.textChunkLimit ?? STOCK_CHUNK_CHARS,
        // Only a final carries the turn's mentions, and the plugin drops a final that repeats an earlier one.
        text: (text2, isFirst) => plain2.deliver({ text: text2 }, { kind: isFirst ? "final" : "tool" }),
        file: sendMediaFeishu2 && ((text2) => sendMediaFeishu2({ ...routeOf(params), cfg, accountId, fileName, mediaBuffer: Buffer.from(text2) })),
        attachment: (payload, info) => plain2.deliver(payload, info),
        within: (attempt2, send) => this.stockCalls.within({ journal, attempt: attempt2 }, send),
        isUnloaded: () => this.isUnloaded()
      };
    }
    isUnloaded() {
      try {
        this.currentConfig();
        return false;
      } catch {
        return true;
      }
    }
  };

  // card/feishu/answer-images.ts
  var MAX_IMAGES = 8;
  var IMAGE_WAIT_MS = 8e3;
  var KEPT_MEDIA = 50;
  async function someOf(items, test) {
    for (const item of items) if (await test(item)) return true;
    return false;
  }
  var AnswerImages = class {
    constructor(channel, read) {
      this.channel = channel;
      this.read = read;
    }
    channel;
    read;
    /** By address. Changes only during `upload`, so that a closed card never lays out differently. */
    keys = /* @__PURE__ */ new Map();
    tried = /* @__PURE__ */ new Set();
    copyTests = /* @__PURE__ */ new Map();
    /** The media that the plugin has been given. */
    sent = [];
    /** Gives a key to each image of the answer that can have one in time. Never rejects. */
    async upload(answer) {
      let timer;
      let isAwaited = true;
      try {
        const addresses = imageAddressesIn(answer).filter((address) => !this.tried.has(address));
        const uploads = addresses.slice(0, MAX_IMAGES - this.tried.size).map((address) => {
          this.tried.add(address);
          return this.uploadOne(address, () => isAwaited);
        });
        if (uploads.length === 0) return;
        const late = new Promise((resolve) => timer = setTimeout(resolve, IMAGE_WAIT_MS));
        await Promise.race([Promise.allSettled(uploads), late]);
      } catch (error) {
        this.channel.journal.fault(error);
      } finally {
        isAwaited = false;
        clearTimeout(timer);
      }
    }
    /** What the plugin should send of a reply, given the Markdown that the chat's cards hold. Nothing, if they show it all. */
    async unshown(payload, onCards) {
      const media = [.../* @__PURE__ */ new Set([payload.mediaUrl, ...payload.mediaUrls ?? []])].flatMap(
        (url) => filled(url) ?? []
      );
      const shown = [...this.copyTests].filter(([key]) => onCards.includes(`](${key})`));
      const rest = [];
      for (const url of media) if (!await someOf(shown, ([, isCopiedAt]) => isCopiedAt(url))) rest.push(url);
      this.sent = [...this.sent, ...rest].slice(-KEPT_MEDIA);
      if (rest.length === media.length) return payload;
      return rest.length > 0 || payload.text ? { ...payload, mediaUrl: rest[0], mediaUrls: rest } : void 0;
    }
    async uploadOne(address, isAwaited) {
      const { api, journal } = this.channel;
      const image3 = await this.read(address);
      if (!image3 || await someOf(this.sent, image3.isCopiedAt) || !isAwaited()) return;
      const result = await api.call(() => ({
        method: "POST",
        route: "/im/v1/images",
        headers: { "Content-Type": "multipart/form-data" },
        data: { image_type: "message", image: image3.bytes }
      }));
      if (!result.ok) return journal.mention("an image could not be uploaded, and shows as text", result);
      const key = filled(result.data.image_key);
      if (!key || !isAwaited()) return;
      this.keys.set(address, key);
      this.copyTests.set(key, image3.isCopiedAt);
    }
  };

  // card/host/approvals.ts
  var SCOPES = ["operator.admin"];
  var TIMEOUT_MS2 = 5e3;
  function pendingApproval({ id, request }) {
    const { command, cwd, envKeys, nodeId, warningText, title, description, detail } = fields(request);
    const { allowedDecisions, toolCallId } = fields(request);
    const keys = Array.isArray(envKeys) ? envKeys.join(" ") : void 0;
    const facts = Object.entries({ node: nodeId, cwd, env: keys }).map(
      ([name, value2]) => filled(value2) && `${name}: ${String(value2)}`
    );
    return {
      id: String(id),
      callId: filled(toolCallId),
      text: [command, title, description, detail, warningText, ...facts].filter(filled).join("\n\n"),
      decisions: DECISIONS.filter(
        (each) => !Array.isArray(allowedDecisions) || allowedDecisions.includes(each)
      )
    };
  }
  var ApprovalRecords = class {
    /** `inScope` runs a call in the async context of the plugin. */
    constructor(runtime, inScope) {
      this.runtime = runtime;
      this.inScope = inScope;
    }
    runtime;
    inScope;
    /** `exec`: of commands. `plugin`: of any tool, asked for by another plugin or a back end. */
    async pending(kind) {
      const list2 = await this.request(`${kind}.approval.list`, {});
      return Array.isArray(list2) ? list2.map(fields).map(pendingApproval) : [];
    }
    /** Undefined while it is pending, and where OpenClaw does not say. */
    async outcomeOf(id) {
      const { status, decision } = fields(fields(await this.request("approval.get", { id })).approval);
      if (status === "expired" || status === "cancelled") return status;
      return DECISIONS.find((each) => each === decision);
    }
    async request(method, params) {
      try {
        return await this.inScope(
          () => this.runtime.gateway?.request?.(method, params, { scopes: SCOPES, timeoutMs: TIMEOUT_MS2 })
        );
      } catch {
        return void 0;
      }
    }
  };
  var ACCEPTED = /^✅ Approval (\S+) submitted for (\S+)\.$/m;
  var isRefusal = (reply) => reply.includes("not authorized");
  function readAcceptance(reply) {
    const [, said, id] = ACCEPTED.exec(reply.slice(reply.indexOf("✅"))) ?? [];
    const decision = DECISIONS.find((each) => each === said);
    return decision && id ? { id, decision } : void 0;
  }

  // card/host/options.ts
  var call = (callback, args) => typeof callback === "function" ? Reflect.apply(callback, void 0, args) : void 0;
  var queueCorrelations = (listener) => [
    {
      begin() {
        listener("begin");
        return () => listener("end");
      }
    }
  ];
  var selectModel = (options, selection) => call(options.onModelSelected, [selection]);
  function replyOptions(stock, plain2, listener) {
    const kept = Object.fromEntries(
      Object.entries(stock).filter(([name, value2]) => typeof value2 !== "function" || plain2[name])
    );
    const guarded = (ours2) => (given) => {
      try {
        ours2(given);
      } catch (error) {
        listener.onFault(error);
      }
      return false;
    };
    const progress = (name) => guarded((data) => listener.onProgress(name, fields(data)));
    const beside = (name, ours2) => (...args) => {
      guarded(ours2)(args[0]);
      return call(kept[name], args);
    };
    const ours = {
      suppressDefaultToolProgressMessages: true,
      allowToolLifecycleWhenProgressHidden: true,
      suppressToolProgressMessages: true,
      preserveProgressCallbackStartOrder: true,
      // The card types the answer out anyway, and blocks would give it cut, trimmed and with repeats left out.
      disableBlockStreaming: true,
      queuedDeliveryCorrelations: queueCorrelations(
        (signal) => guarded(() => listener.onQueue(signal))(void 0)
      ),
      onModelSelected: beside("onModelSelected", (selection) => listener.onModel(fields(selection))),
      onPreparedAgentRunStart: beside(
        "onPreparedAgentRunStart",
        (start) => listener.onStart(filled(fields(start).runId))
      ),
      onAgentRunStart: beside("onAgentRunStart", (id) => listener.onStart(filled(id))),
      onAgentRunTerminalOutcome: beside(
        "onAgentRunTerminalOutcome",
        (how) => listener.onOutcome(how === "failed" ? "failed" : "done")
      ),
      onAssistantMessageStart: progress("onAssistantMessageStart"),
      onPartialReply: progress("onPartialReply"),
      onReasoningStream: stock.onReasoningStream ? progress("onReasoningStream") : void 0,
      onToolStart: progress("onToolStart"),
      onItemEvent: progress("onItemEvent"),
      onCommandOutput: progress("onCommandOutput"),
      onPlanUpdate: progress("onPlanUpdate"),
      onCompactionStart: progress("onCompactionStart"),
      onCompactionEnd: progress("onCompactionEnd")
    };
    return { ...kept, ...ours };
  }

  // card/host/permissions.ts
  var MOST_APPROVERS = 5;
  var idsIn = (list2) => (Array.isArray(list2) ? list2 : []).map((entry) => String(entry).split(":").at(-1)?.trim() ?? "");
  var openIdsIn = (list2) => idsIn(list2).filter((id) => id.startsWith("ou_"));
  var Permissions = class {
    constructor(cfg, account, sdk) {
      this.cfg = cfg;
      this.account = account;
      this.sdk = sdk;
    }
    cfg;
    account;
    sdk;
    /** In the group with this id, or else in the person's direct chat. */
    mayCommand(person, groupId) {
      const { accountId, config } = this.account;
      const listed = idsIn(
        fields(config?.groups?.[groupId ?? ""] ?? config?.groups?.["*"]).allowFrom ?? config?.allowFrom
      );
      const ctx = {
        Provider: "feishu",
        Surface: "feishu",
        AccountId: accountId,
        SenderId: person,
        From: `feishu:${person}`,
        ChatType: groupId ? "group" : "direct"
      };
      const commandAuthorized = !groupId || listed.includes("*") || listed.includes(person);
      return this.sdk.resolveCommandAuthorization?.({ ctx, cfg: this.cfg, commandAuthorized }).isAuthorizedSender ?? false;
    }
    /** Where the account names people, they alone approve. Otherwise anyone who may give commands does. */
    mayApprove(person, groupId) {
      const named = openIdsIn(this.account.config?.allowFrom);
      return named.length > 0 ? named.includes(person) : this.mayCommand(person, groupId);
    }
    /** Those whom the config names. */
    approvers() {
      const { ownerAllowFrom, allowFrom } = fields(this.cfg.commands);
      const lists = [
        this.account.config?.allowFrom,
        ownerAllowFrom,
        fields(allowFrom).feishu,
        fields(allowFrom)["*"]
      ];
      return [...new Set(lists.flatMap(openIdsIn))].filter((id) => this.mayApprove(id)).slice(0, MOST_APPROVERS);
    }
  };

  // card/host/secrets.ts
  var MAX_DEPTH = 12;
  var MIN_CHARS = 8;
  var PASSPHRASE_CHARS = 13;
  var MAX_CHARS = 8e3;
  var OWN_VARIABLE = /^(?:OPENCLAW|FEISHU|LARK)_|_API_KEYS?$|_(?:BOT|AUTH|OAUTH)_TOKEN$/;
  var PROMPT = /prompt|instruction/i;
  var COMMON = /^(?:(?:password|admin|root|test|qwerty|abcd?)?0?1234?5?6?7?8?9?0?|(.)\1*)$/i;
  var isDistinctive = (value2) => value2.length >= MIN_CHARS && !COMMON.test(value2) && (isPasswordLike(value2) || value2.length >= PASSPHRASE_CHARS && isLiteral(value2));
  function* valuesIn(node, skipped, name = "", depth = 0) {
    if (skipped?.test(name)) return;
    if (typeof node === "string" && node.length >= MIN_CHARS && node.length <= MAX_CHARS) {
      const secrecy = secrecyOf(name);
      if (secrecy === "sure" || secrecy === "maybe" && isRandom(node)) yield node;
      yield* secretsIn(node);
    }
    if (typeof node !== "object" || node === null || depth === MAX_DEPTH) return;
    if (!Array.isArray(node)) {
      for (const [key, child] of Object.entries(node)) yield* valuesIn(child, skipped, key, depth + 1);
      return;
    }
    for (const [index, child] of node.entries()) {
      const before = node[index - 1];
      yield* valuesIn(
        child,
        skipped,
        typeof before === "string" && before.startsWith("-") ? before : name,
        depth + 1
      );
    }
  }
  function inEveryForm(found) {
    const values = [...found].map((value2) => value2.trim()).filter(isDistinctive);
    const inAddress = (value2) => new URLSearchParams({ v: value2 }).toString().slice(2);
    return [
      ...new Set(values.flatMap((value2) => [value2, inAddress(value2), JSON.stringify(value2).slice(1, -1)]))
    ];
  }
  var inConfig = memoized((cfg) => ({
    secrets: [...valuesIn(cfg)],
    credentials: [...valuesIn([cfg.gateway, cfg.channels, cfg.models], PROMPT)]
  }));
  var secretsOf = (cfg, ...others) => inEveryForm([...inConfig(cfg).secrets, ...valuesIn(others)]);
  function credentialsOf(cfg, account, env) {
    const own = Object.fromEntries(Object.entries(env).filter(([name]) => OWN_VARIABLE.test(name)));
    return inEveryForm([...inConfig(cfg).credentials, ...valuesIn([account, own], PROMPT)]);
  }

  // card/host/file-policy.ts
  var NOT_BY_ID = /^\s*(?:name|username|e164):/i;
  var listOf = (value2) => Array.isArray(value2) ? value2 : [];
  var isSameId = (a, b) => String(a).trim().toLowerCase() === b.toLowerCase();
  function agentConfigs({ cfg, agentId }) {
    const { list: list2, entries } = fields(cfg.agents);
    return [
      ...listOf(list2).filter((agent) => isSameId(fields(agent).id, agentId)),
      ...Object.entries(fields(entries)).flatMap(([id, agent]) => isSameId(id, agentId) ? [agent] : [])
    ];
  }
  function groupConfigs({ params, account }) {
    const feishu = params.cfg.channels?.feishu;
    if (params.skipReplyToInMessages && !params.sessionKey?.includes(":group:")) return [];
    return [feishu, feishu?.accounts?.[account.accountId]].flatMap((channel) => {
      const groups = fields(channel?.groups);
      const own = Object.keys(groups).filter((id) => isSameId(id.split(":")[0], params.chatId));
      const hasPolicy = fields(groups[params.chatId]).tools !== void 0;
      return [...own, ...hasPolicy ? [] : ["*"]].map((id) => fields(groups[id]));
    });
  }
  function toolPolicies(requester, bySender) {
    const { params, asker } = requester;
    const groups = groupConfigs(requester);
    const owners = [...groups, params.cfg.tools, ...agentConfigs(params).map((agent) => fields(agent).tools)];
    const senders = owners.flatMap((owner) => {
      const toolsBySender = fields(fields(owner).toolsBySender);
      const doubtful = Object.keys(toolsBySender).filter((key) => !asker || NOT_BY_ID.test(key));
      return [
        bySender({ toolsBySender, senderId: asker, messageProvider: "feishu" }),
        ...doubtful.map((key) => toolsBySender[key])
      ];
    });
    return [...groups.map(({ tools: tools2 }) => tools2), ...senders];
  }
  function mayAttachFiles(requester, workspace, sdk) {
    const { cfg, agentId, sessionKey } = requester.params;
    const { isToolAllowed, resolveSandboxRuntimeStatus, resolveToolsBySender } = sdk;
    if (!isToolAllowed || !resolveSandboxRuntimeStatus || !resolveToolsBySender) return false;
    const { mode, sandboxed } = resolveSandboxRuntimeStatus({ cfg, agentId, sessionKey });
    if (mode !== "off" || sandboxed !== false) return false;
    if (sdk.getAgentWorkspaceAccess?.(workspace)) return false;
    return toolPolicies(requester, resolveToolsBySender).every((policy) => {
      const { allow, alsoAllow, deny } = fields(policy);
      const allowed = listOf(allow).length > 0 ? [...listOf(allow), ...listOf(alsoAllow)] : [];
      return isToolAllowed({ allow: allowed, deny: listOf(deny) }, "read");
    });
  }

  // card/host/workspace-images.ts
  var MB = 1024 * 1024;
  var MAX_BYTES = 10 * MB;
  var MAX_SIDES = {
    "image/png": 12e3,
    "image/jpeg": 12e3,
    "image/webp": 12e3,
    "image/bmp": 12e3,
    "image/gif": 2e3
  };
  var files = () => process.getBuiltinModule("node:fs/promises");
  var paths = () => process.getBuiltinModule("node:path");
  var digestOf = (bytes) => process.getBuiltinModule("node:crypto").createHash("sha256").update(bytes).digest("hex");
  var attempt = async (work) => {
    try {
      return await work();
    } catch {
      return void 0;
    }
  };
  function isInside(folder, file) {
    const way = paths().relative(folder, file);
    return way !== "" && !paths().isAbsolute(way) && way.split(paths().sep)[0] !== "..";
  }
  var SPELLINGS = [
    (address) => address,
    (address) => address.replace(/\\([!-/:-@[-`{-~])/g, "$1"),
    (address) => /^file:/i.test(address) ? process.getBuiltinModule("node:url").fileURLToPath(address) : decodeURIComponent(address)
  ];
  async function locate(address, workspace) {
    const root = await files().realpath(workspace);
    const { homedir } = process.getBuiltinModule("node:os");
    for (const spell of SPELLINGS) {
      const real = await attempt(() => {
        const path = paths().resolve(workspace, spell(address).replace(/^~(?=[/\\])/, homedir));
        return isInside(workspace, path) || isInside(root, path) ? files().realpath(path) : void 0;
      });
      if (real) return isInside(root, real) ? real : void 0;
    }
    return void 0;
  }
  async function digestOfFile(path) {
    if (!paths().isAbsolute(path) || /^[/\\]{2}/.test(path)) return void 0;
    const stats = await files().stat(path);
    return stats.isFile() && stats.size <= MAX_BYTES ? digestOf(await files().readFile(path)) : void 0;
  }
  async function readImage(address, setting) {
    const { cfg, agentId } = setting.params;
    const { agent, media } = setting.runtime;
    const workspace = agent?.resolveAgentWorkspaceDir?.(cfg, agentId);
    const { loadWebMedia, detectMime, getImageMetadata } = media ?? {};
    if (!workspace || !loadWebMedia || !detectMime || !getImageMetadata) return void 0;
    const path = await locate(address, workspace);
    if (!path || !mayAttachFiles(setting, workspace, await setting.loadSdk())) return void 0;
    const maxMb = setting.account.config?.mediaMaxMb ?? numeric(fields(fields(cfg.agents).defaults).mediaMaxMb) ?? Infinity;
    const limits = { maxBytes: Math.floor(Math.min(MAX_BYTES, maxMb * MB)), localRoots: [workspace] };
    const { buffer } = await loadWebMedia(path, { ...limits, optimizeImages: false });
    const maxSide = MAX_SIDES[await detectMime({ buffer }) ?? ""];
    const size = maxSide && await getImageMetadata(buffer);
    if (!size || Math.max(size.width, size.height) > maxSide) return void 0;
    const digest = digestOf(buffer);
    let compressed;
    const isCopiedAt = async (other) => {
      const copy = await digestOfFile(other);
      if (copy === void 0 || copy === digest) return copy === digest;
      compressed ??= loadWebMedia(path, limits).then((loaded) => digestOf(loaded.buffer));
      return copy === await compressed;
    };
    return { bytes: buffer, isCopiedAt: async (other) => await attempt(() => isCopiedAt(other)) ?? false };
  }
  var imageReader = (setting) => (address) => attempt(() => readImage(address, setting));

  // card/session/context.ts
  var NAME_CHARS3 = 40;
  function agentHeader(seam, { params: { agentId, identity }, isOneOfSeveral }) {
    const header = seam.resolveCardHeader?.(agentId, identity);
    const title = header?.title ?? (isOneOfSeveral ? identity?.name ?? agentId : void 0);
    const template = seam.resolveFeishuCardTemplate?.(header?.template) ?? "blue";
    return title === void 0 ? void 0 : { title, template };
  }
  async function approverContext(gateway, request, person) {
    const { cfg, agentId, accountId, runtime, identity } = request.params;
    const peer = { kind: "direct", id: person };
    const route = gateway.seam.getFeishuRuntime().channel?.routing?.resolveAgentRoute?.({ cfg, channel: "feishu", accountId, peer });
    const params = {
      cfg,
      agentId,
      accountId,
      runtime,
      chatId: person,
      sendTarget: `user:${person}`,
      skipReplyToInMessages: true
    };
    if (await isMuted({ ...params, ...route }, gateway.sdk)) return void 0;
    const plain2 = gateway.plainReply(params);
    const place = request.place && { chat_type: "p2p" };
    const context = createContext(gateway, { ...request, params, asker: person, stock: plain2, plain: plain2, place });
    const title = `${CARD_WORDS[request.settings.language].approval.title} · ${identity?.name ?? agentId}`;
    const task = context.forTask({ runId: context.ticket });
    return { ...task, look: { ...task.look, header: { title, template: "orange" } } };
  }
  function createContext(gateway, request) {
    const { seam, sdk, channels } = gateway;
    const { params, account, settings, asker, stock, plain: plain2, place } = request;
    const isGroup = isGroupChat(params);
    const secrets = secretsOf(params.cfg, account, process.env);
    const credentials = credentialsOf(params.cfg, account, process.env);
    const newChannel = channels.to(request, settings);
    const runtime = seam.getFeishuRuntime();
    const inScope = process.getBuiltinModule("node:async_hooks").AsyncLocalStorage.snapshot();
    const permissions = new Permissions(params.cfg, account, sdk);
    const groupId = isGroup ? params.chatId : void 0;
    const mayApprove = asker !== void 0 && permissions.mayApprove(asker, groupId);
    const mayStop = settings.stopButton === "on" && asker !== void 0 && permissions.mayCommand(asker, groupId);
    const readImage2 = imageReader({ params, account, asker, runtime, loadSdk: gateway.loadFileSdk });
    function common(isTask, look) {
      const channel = newChannel(isTask);
      const images = new AnswerImages(channel, readImage2);
      const counted2 = (call2) => channels.stockCalls.within({ journal: channel.journal }, call2);
      const pageChars = account.config?.textChunkLimit;
      const ticket = crypto.randomUUID();
      const buttons = place && {
        valueOf: (choice) => buttonValue(ticket, choice),
        mayStop: mayStop && !isTask
      };
      const mayNotApprove = !isGroup && !mayApprove;
      return {
        ...channel,
        accountId: account.accountId,
        chatId: params.chatId,
        look: { settings, isGroup, asker, pageChars, imageKeys: images.keys, buttons, mayNotApprove, ...look },
        ticket,
        place: place ?? {},
        approvalRecords: new ApprovalRecords(runtime, inScope),
        approvers: () => mayApprove ? [asker] : inScope(() => permissions.approvers()),
        forApprover: (person) => inScope(approverContext, gateway, request, person).catch(() => void 0),
        images,
        hostSignals: gateway.signals,
        secrets,
        credentials,
        selectModel: (selection) => [stock, plain2].forEach(({ replyOptions: replyOptions2 }) => selectModel(replyOptions2, selection)),
        clean: (draft) => seam.stripReasoningTagsFromText?.(draft, { mode: "strict", trim: "both" }) ?? draft,
        counted: counted2,
        deliverStock: (payload, info) => counted2(() => stock.deliver(payload, info)),
        deliverPlain: (payload, info) => counted2(() => plain2.deliver(payload, info)),
        isMuted: () => inScope(isMuted, params, sdk).catch(() => false),
        forTask
      };
    }
    function forTask({ runId, sessionKey, label, agentId = params.agentId }) {
      const given = label ?? seam.resolveAgentOutboundIdentity?.(params.cfg, agentId)?.name ?? agentId;
      const name = safeLine(given, NAME_CHARS3, secrets);
      const header = taskHeader(name, settings);
      return {
        ...common(true, { header }),
        task: { id: runId, name, requester: params.sessionKey },
        sessionKey,
        chatIds: [],
        note: () => void 0
      };
    }
    return {
      ...common(false, { header: agentHeader(seam, request) }),
      sessionKey: params.sessionKey,
      threadId: params.rootId ?? params.replyToMessageId,
      chatIds: asker && !isGroup ? [params.chatId, asker] : [params.chatId],
      note: () => seam.resolveCardNote?.(params.agentId, params.identity, stock.responsePrefixContextProvider?.() ?? {}),
      readUsage: settings.footer === "usage" ? () => readUsage(params, sdk) : void 0
    };
  }

  // card/host/questions.ts
  var CHARS = { header: 12, question: 300, label: 64, description: 100 };
  var listOf2 = (value2) => Array.isArray(value2) ? value2.map(fields) : [];
  function readQuestions({ name, args }, secrets) {
    if (canonicalName(name) !== "ask_user") return [];
    const safe = (text2, chars) => safeLine(filled(text2) ?? "", chars, secrets);
    return listOf2(fields(args).questions).map(({ id, header, question, options, multiSelect }) => ({
      id: filled(id)?.trim() ?? "",
      header: safe(header, CHARS.header),
      text: safe(question, CHARS.question),
      options: listOf2(options).map(({ label, description }) => ({
        label: safe(label, CHARS.label),
        description: safe(description, CHARS.description)
      })),
      isMultiple: multiSelect === true,
      ticked: []
    }));
  }
  var isQuestionPrompt = ({ channelData }) => channelData?.askUser !== void 0;
  function withResult(asked, { result, failed }) {
    const text2 = filled(result) ?? filled(listOf2(fields(result).content)[0]?.text) ?? "";
    const details = fields(fields(result).details ?? parseJson(text2.slice(text2.lastIndexOf("\n{"))));
    if (details.status !== "answered")
      return {
        ...asked,
        by: void 0,
        outcome: failed || text2.includes("cancelled") ? "cancelled" : "expired"
      };
    const answers = fields(fields(details.answers).answers);
    const questions = asked.questions.map((question) => {
      const given = answers[question.id];
      return Array.isArray(given) ? { ...question, answer: given.join(", ") } : question;
    });
    return { ...asked, questions, outcome: "answered" };
  }

  // card/host/deliveries.ts
  var VOICE_FILE = /\.(?:opus|ogg)(?:$|[?#])/i;
  var COMMENTARY = "💬 ";
  var HAND_OVER = /I[’']m continuing this work and will send the result when it is ready\.$/;
  var HAND_OVER_CHARS = 140;
  var MODEL_CHANGE = /Model Fallback( cleared)?: (\S+)/;
  function withoutDirectives(block) {
    const lines = block.trimEnd().split("\n");
    return lines.slice(0, lines.findLastIndex((line3) => !line3.startsWith("MEDIA:")) + 1).join("\n");
  }
  function sortPayload(payload, kind) {
    const { text: text2 = "", isError } = payload;
    const urls = [payload.mediaUrl, ...payload.mediaUrls ?? []].filter((url) => url !== void 0 && url);
    const hasMedia = urls.length > 0;
    const isAudio = payload.audioAsVoice || urls.some((url) => VOICE_FILE.test(url ?? ""));
    const isEcho = payload.ttsSupplement?.visibleTextAlreadyDelivered === true;
    const isVoice = hasMedia && (payload.ttsSupplement ? isEcho : isAudio);
    const isRich = Boolean(payload.presentation ?? payload.interactive);
    const isSpecial = isRich || Object.keys(payload.channelData ?? {}).length > 0;
    const hasText = text2.trim() !== "";
    if (isVoice || isSpecial || !hasText)
      return { as: "stock", carriesReply: kind === "final" && (hasText || isRich) && !isEcho && !isError };
    if (!hasMedia && payload.isReasoning) return { as: "progress", event: { type: "reasoning", text: text2 } };
    if (!hasMedia && payload.isCommentary)
      return { as: "progress", event: { type: "commentary", text: text2, isFlagged: true } };
    if (kind === "tool") {
      if (hasMedia || isError) return { as: "stock", carriesReply: false };
      if (text2.startsWith(COMMENTARY))
        return {
          as: "progress",
          event: { type: "commentary", text: text2.slice(COMMENTARY.length), isFlagged: true }
        };
      const summary = parseToolSummary(text2);
      return summary ? { as: "progress", event: { type: "tool-summary", ...summary } } : { as: "stock", carriesReply: false };
    }
    const [, isCleared, model] = payload.isFallbackNotice && MODEL_CHANGE.exec(text2) || [];
    if (model && !hasMedia)
      return {
        as: "progress",
        event: { type: "usage", usage: { change: { to: model, isFallback: !isCleared } } }
      };
    if (!hasMedia && text2.length < HAND_OVER_CHARS && HAND_OVER.test(text2))
      return { as: "hand-over", event: { type: "answer", text: text2 } };
    const isNotice = payload.isStatusNotice || payload.isCompactionNotice || payload.isFallbackNotice;
    if (isNotice && !hasMedia) return { as: "notice", text: text2 };
    const media = hasMedia ? { ...payload, text: void 0 } : void 0;
    const said = kind === "block" ? withoutDirectives(text2) : text2;
    const answer = payload.isReasoning || payload.isCommentary ? "" : said;
    return {
      as: "reply",
      event: isError ? { type: "error", text: text2 } : { type: "answer", text: answer, block: kind === "block" },
      media
    };
  }

  // card/model/job-state.ts
  var GRACE_MS = 8e3;
  var TOOL_GRACE_MS = 3 * GRACE_MS;
  var RESUME_MS = 18e4;
  var ABANDON_MS = 2 * 36e5;
  var startJob = (at, owner) => ({
    phase: "new",
    owner,
    replyRoute: owner ? "dispatcher" : "none",
    tasks: [],
    activeAt: at
  });
  var isRunning2 = ({ phase }) => phase === "starting" || phase === "working";
  var holdsSession = (job) => isRunning2(job) || job.owner !== void 0 && (job.phase === "queued" || job.phase === "finishing");
  var awaitsTasks = ({ result, tasks }) => (result === void 0 || result === "done" || result === "yielded") && tasks.some(({ isAwaited }) => isAwaited);
  var awaitsOutboundReply = ({ phase, replyRoute, owner, result }) => phase === "finishing" && replyRoute === "outbound" && (owner === "queue" || !result);
  var running = (job) => ({
    ...job,
    phase: "working",
    result: void 0,
    reply: void 0
  });
  function onRunEnd(job, result) {
    if (job.result === "stopped" || job.result === "restarted" || job.result === "yielded" && result === "done")
      return job;
    const phase = job.phase === "ended" || job.phase === "handed-over" ? job.phase : "finishing";
    if (result !== "yielded") return { ...job, phase, result };
    const hasRunning = job.tasks.some((task) => task.isRunning);
    const tasks = job.tasks.map((task) => ({
      ...task,
      isAwaited: task.isAwaited || task.isRunning || !hasRunning
    }));
    return { ...job, phase, result, tasks };
  }
  function onReleased(job, owner) {
    if (job.owner !== owner) return job;
    if (owner === "dispatcher") return { ...job, owner: void 0 };
    const over = job.phase === "working" || job.phase === "finishing" ? onRunEnd(job, job.result ?? "done") : job;
    return { ...over, owner: void 0 };
  }
  function step(job, event) {
    const hasRun = job.phase !== "new" && job.phase !== "queued" && job.phase !== "starting";
    switch (event.type) {
      case "queued":
        return hasRun ? job : { ...job, phase: "queued", owner: event.owner };
      case "accepted":
        if (event.owner === "queue")
          return { ...job, phase: "starting", owner: "queue", replyRoute: "outbound" };
        return hasRun || job.owner !== "dispatcher" ? job : { ...job, phase: "starting" };
      case "released":
        return onReleased(job, event.owner);
      case "run-start":
        return running(job);
      case "run-resume":
        return {
          ...running(job),
          replyRoute: "outbound",
          tasks: job.tasks.filter(({ id }) => !event.tasks.includes(id))
        };
      case "run-finishing":
        return job.phase === "working" && job.replyRoute === "outbound" ? { ...job, phase: "finishing" } : job;
      case "run-end":
        return onRunEnd(job, event.result);
      case "task-start":
        return { ...job, tasks: [...job.tasks, { id: event.id, isRunning: true, isAwaited: false }] };
      case "task-end":
        return {
          ...job,
          tasks: job.tasks.map((task) => task.id === event.id ? { ...task, isRunning: false } : task)
        };
      case "reply": {
        const reply = job.reply === "answer" ? job.reply : event.reply;
        const phase = event.isLast && job.replyRoute !== "outbound" ? "ended" : "finishing";
        return { ...job, phase, reply, tasks: event.isLast ? [] : job.tasks };
      }
      case "activity":
        return job;
      case "settle":
        return { ...job, phase: job.phase === "finishing" && awaitsTasks(job) ? "handed-over" : "ended" };
    }
  }
  var advanceJob = (job, event, at) => ({
    ...step(job, event),
    activeAt: at
  });
  var allEndedAs = ({ tasks }, outcome) => tasks.length > 0 && tasks.every((task) => task.outcome === outcome);
  function patienceMs(job, turn) {
    const { phase, owner, replyRoute, result, reply } = job;
    if (owner) return ABANDON_MS;
    switch (phase) {
      case "working":
        if (replyRoute !== "dispatcher") return ABANDON_MS;
        return turn.callCount > 0 ? TOOL_GRACE_MS : GRACE_MS;
      case "finishing":
        if (replyRoute === "dispatcher") return 0;
        if (!result) return ABANDON_MS;
        return result === "failed" && !reply ? GRACE_MS : 0;
      case "handed-over":
        if (job.tasks.some((task) => task.isAwaited && task.isRunning)) return Infinity;
        return allEndedAs(turn, "stopped") ? GRACE_MS : RESUME_MS;
      default:
        return 0;
    }
  }
  function outcomeOf({ result, reply }, turn) {
    const { errors } = turn;
    if (result === "failed") return reply === "answer" && errors.length === 0 ? "done" : "failed";
    if (result === "stopped") return "stopped";
    if (result === "restarted") return reply ? "interrupted" : "resumed";
    if (result === "yielded")
      return ["stopped", "failed"].find((how) => allEndedAs(turn, how)) ?? result;
    if (repliesOf(turn).length > 0) return "done";
    if (errors.length > 0) return "failed";
    return result === "done" || reply ? "done" : "working";
  }

  // card/session/replies.ts
  var INTERIM_CHARS = 2e3;
  async function deliverReply(job, payload, info) {
    const { context } = job;
    let sorted;
    try {
      sorted = sortPayload(payload, info.kind);
      await show(job, sorted, info);
    } catch (error) {
      if (error instanceof Undelivered) throw error;
      context.journal.fault(error);
      const as = info.kind === "block" ? { ...info, kind: "final" } : info;
      const result = await context.deliverPlain(withoutCredentials(payload, context), as);
      if (info.kind === "final") await job.card.abandon(payload.text ?? "");
      return result;
    }
    const { card } = job;
    if (sorted.as === "stock") return card.handOn(withoutCredentials(payload, context), info);
    if (sorted.as === "progress") return { visibleReplySent: false };
    if (sorted.as === "reply" && sorted.media) card.holdMedia(sorted.media);
    await card.sendMedia(info);
    const id = sorted.as === "notice" ? void 0 : card.messageId;
    return { visibleReplySent: true, content: payload.text, ...id && { messageIds: [id] } };
  }
  async function show(job, sorted, { kind }) {
    const { outbox, credentials } = job.context;
    switch (sorted.as) {
      case "progress":
        return job.run ? job.run.onProgress(sorted.event) : job.progress(sorted.event);
      case "notice":
        return outbox.enqueueText(maskReply(sorted.text, credentials));
      case "stock":
        return sorted.carriesReply ? job.conclude({ type: "sent-elsewhere" }) : void 0;
      case "hand-over":
        job.update({ type: "run-end", result: "yielded" });
        return awaitsTasks(job.state) ? void 0 : job.conclude(sorted.event);
      case "reply":
        return kind === "final" || job.card.isClosed ? showFinal(job, sorted.event) : job.progress(sorted.event);
    }
  }
  async function showFinal(job, event) {
    const { card, context, state } = job;
    if (job.approvals.naming) await job.approvals.naming;
    if (event.type === "error") return job.conclude(event);
    if (awaitsTasks(state) && !card.isClosed && card.messageId && event.text.length <= INTERIM_CHARS) {
      job.update({ type: "reply", reply: "answer", isLast: false });
      return job.progress(event);
    }
    if (context.readUsage) card.apply({ type: "usage", usage: await context.readUsage() });
    return job.conclude(event);
  }
  function withoutCredentials(payload, { credentials }) {
    const text2 = typeof payload.text === "string" ? maskReply(payload.text, credentials) : payload.text;
    return text2 === payload.text ? payload : { ...payload, text: text2 };
  }

  // card/session/waiting.ts
  var HELD_MS = 700;
  var Waiting = class {
    constructor(waiter, jobs, incoming) {
      this.waiter = waiter;
      this.jobs = jobs;
      this.incoming = incoming;
    }
    waiter;
    jobs;
    incoming;
    isInQueue = false;
    isIdle = false;
    /** The job of the same chat into whose run OpenClaw is steering the message. */
    steeredInto;
    /** It waits for its turn in the chat. */
    onHeld() {
      this.waiter.guard(() => this.waiter.job().state.phase === "new" && this.enqueue("dispatcher"));
    }
    onReleased() {
      this.waiter.guard(() => {
        const job = this.waiter.job();
        if (job.state.phase === "queued") job.update({ type: "accepted", owner: "dispatcher" });
      });
    }
    /** It goes on to OpenClaw, which may give no sign that it holds the dispatch until the session is free. */
    onSent() {
      const { waiter, incoming } = this;
      if (incoming?.kind !== "text" || incoming.receipt.reportsQueue) return;
      waiter.guard(() => this.jobs.isSessionBusy(waiter.job()) && setTimeout(() => this.onHeld(), HELD_MS));
    }
    onQueue(signal) {
      const { waiter } = this;
      waiter.guard(() => {
        if (signal === "deferred" || signal === "left") this.isInQueue = signal === "deferred";
        if (signal === "begin") waiter.openJob().update({ type: "accepted", owner: "queue" });
        else if (this.isInQueue) this.onDeferred();
        else if (signal === "end" || waiter.job().state.phase === "queued")
          void this.release(waiter.job(), "queue");
      });
    }
    onIdle() {
      this.isIdle = true;
      if (this.isInQueue) this.waiter.guard(() => this.onDeferred());
    }
    /** That part of OpenClaw is through with the message. */
    release(job, owner) {
      const { incoming } = this;
      const hadNoRun = job.state.owner === owner && !job.run;
      if (hadNoRun && incoming?.receipt.isCancelled) job.update({ type: "run-end", result: "stopped" });
      else if (hadNoRun && incoming?.sender) this.steeredInto?.askers.add(incoming.sender);
      return job.release(owner);
    }
    enqueue(owner) {
      const job = this.waiter.job();
      job.update({ type: "queued", owner });
      if (job.state.phase === "queued" && this.waiter.mayOpenCard()) job.openCard();
    }
    /** OpenClaw keeps the dispatch open while it steers a message into a run, and ends it at once if it only queues it. */
    onDeferred() {
      const job = this.waiter.job();
      const leader = this.isIdle ? void 0 : this.jobs.runningBeside(job);
      const id = this.incoming?.message.id ?? "";
      this.steeredInto?.card.apply({ type: "follow-up", id });
      this.steeredInto = leader;
      if (!leader) return this.enqueue("queue");
      leader.card.apply({ type: "follow-up", id, text: this.incoming?.text });
      job.update({ type: "queued", owner: "queue" });
    }
  };

  // card/session/dispatch.ts
  var NO_CARD = { mayBeMuted: true, opensAtOnce: false };
  var Dispatch = class {
    constructor(deps) {
      this.deps = deps;
      const waiter = {
        job: () => this.job,
        openJob: () => this.openJob(),
        mayOpenCard: () => !this.admission.mayBeMuted,
        guard: (step2) => this.guard(step2)
      };
      this.waiting = new Waiting(waiter, deps.jobs, deps.incoming);
      this.newJob();
    }
    deps;
    /** The latest job of each participant, or the only one. */
    jobs = /* @__PURE__ */ new Map();
    earlierJobs = [];
    admission = NO_CARD;
    isWithdrawn = false;
    isIdle = false;
    waiting;
    /** The gate has let the message through. Comes before any other call. */
    admit(admission) {
      this.admission = admission;
    }
    /** The gate refuses the message after all. It loses its card, and its replies go to the plugin. */
    async withdraw() {
      this.admission = NO_CARD;
      this.isWithdrawn = true;
      await this.job.finish();
      this.newJob();
    }
    /** The plugin is through with the message, which OpenClaw may never have had. Never rejects. */
    async end() {
      if (!this.isIdle) await this.onIdle();
    }
    options(stock) {
      return replyOptions(stock.replyOptions, this.deps.plain.replyOptions, {
        onModel: (selection) => this.onModel(selection),
        onStart: (id) => this.onRunStart(id),
        onProgress: (callback, data) => this.onProgress(callback, data),
        onOutcome: (result) => this.runningJob()?.update({ type: "run-end", result }),
        onQueue: (signal) => this.onQueue(signal),
        onFault: (error) => this.onFault(error)
      });
    }
    hooks() {
      const { stock, plain: plain2 } = this.deps;
      return {
        deliver: (payload, info) => this.deliver(payload, info),
        onReplyStart: () => this.onReplyStart(),
        onCleanup: () => this.counted(() => plain2.onCleanup?.()),
        onIdle: () => this.onIdle(),
        onSkip: (payload, info) => {
          if (info.kind === "final" && info.reason === "silent") this.guard(() => this.onSilence());
          return stock.onSkip?.(payload, info);
        }
      };
    }
    /** The plugin warns the chat when a dispatch showed nothing, and does not know of our cards. */
    async ensureVisible(warn) {
      const isDispatched = ({ state }) => state.replyRoute === "dispatcher" && state.owner !== "queue" && state.phase !== "handed-over";
      await Promise.all(this.allJobs.filter(isDispatched).map((job) => job.settle()));
      const isAccountedFor = (job) => job.card.hasSpoken || isSilentByChoice(job) || job.state.phase !== "ended";
      return this.allJobs.some(isAccountedFor) ? false : warn();
    }
    onQueue(signal) {
      this.waiting.onQueue(signal);
    }
    get job() {
      return this.jobs.get(this.deps.participant()?.agentId) ?? this.newJob();
    }
    get allJobs() {
      return [...this.earlierJobs, ...this.jobs.values()];
    }
    newJob() {
      const participant = this.deps.participant();
      const earlier = this.jobs.get(participant?.agentId);
      const job = this.deps.createJob(participant);
      if (earlier) this.earlierJobs.push(earlier);
      this.jobs.set(participant?.agentId, job);
      return job;
    }
    /** An agent that has answered can be asked again, in a group's next round. That is a new job. */
    openJob() {
      return this.job.state.phase === "ended" ? this.newJob() : this.job;
    }
    runningJob() {
      if (this.isWithdrawn) return void 0;
      return this.isIdle ? this.deps.jobs.afterDispatch(this.job) : this.job;
    }
    startingJob(runId) {
      if (this.isWithdrawn) return void 0;
      return this.isIdle ? this.deps.jobs.afterDispatch(this.job, runId) : this.openJob();
    }
    /** In a group with several agents, each may choose silence. */
    get opensAtOnce() {
      return this.admission.opensAtOnce && !this.deps.participant();
    }
    /** Repeats every few seconds. A card that is in the chat takes the place of the typing reaction. */
    onReplyStart() {
      const { incoming, plain: plain2, jobs } = this.deps;
      let isCardDue = false;
      this.guard(() => {
        const { job } = this;
        const isFirst = job.state.phase === "new" || job.state.phase === "queued";
        if (isFirst && !this.isIdle) {
          job.update({ type: "accepted", owner: "dispatcher" });
          if (this.opensAtOnce && incoming?.kind === "text" && !jobs.runningBeside(job)) job.openCard();
        }
        isCardDue = this.opensAtOnce && (isFirst ? job.hasBegun : job.card.messageId !== void 0);
      });
      return isCardDue ? void 0 : this.counted(() => plain2.onReplyStart?.());
    }
    onModel(selection) {
      const job = this.startingJob();
      if (!job) return;
      job.signals.hear("onModelSelected");
      job.update({ type: "accepted", owner: "dispatcher" });
      job.context.selectModel(selection);
      job.card.apply({ type: "usage", usage: { model: filled(selection.model) } });
    }
    onRunStart(givenId) {
      const job = this.startingJob(givenId);
      if (!job) return;
      const latestId = this.deps.jobs.latestRunOf(job);
      if (givenId) job.signals.hear("onAgentRunStart");
      if (latestId) job.signals.hear("lifecycle");
      job.startRun(givenId ?? latestId);
      if (this.opensAtOnce) job.openCard();
    }
    onProgress(callback, data) {
      const job = this.runningJob();
      if (!job) return;
      job.signals.hear(callback);
      if (!job.run && !callback.startsWith("onCompaction")) this.onRunStart(void 0);
      job.run?.onCallback(callback, data);
    }
    onSilence() {
      const { job } = this;
      job.card.apply({ type: "silence" });
      if (job.hasBegun) job.update({ type: "run-end", result: "done" });
    }
    async deliver(payload, info) {
      const { job } = this;
      if (await this.isShownOnACard(payload)) return { visibleReplySent: true };
      if (!job.hasBegun) {
        job.update({ type: "accepted", owner: "dispatcher" });
        return job.context.deliverStock(payload, info);
      }
      if (info.kind !== "tool") job.signals.hear("deliver");
      return deliverReply(job, payload, info);
    }
    /** A question's prompt, or OpenClaw's word that it has obeyed `/approve`. */
    async isShownOnACard(payload) {
      const { incoming, jobs } = this.deps;
      const { accountId, chatId } = this.job.context;
      if (isQuestionPrompt(payload)) return await jobs.takeQuestion({ accountId, id: chatId }) !== void 0;
      const showing = incoming?.kind === "approve" ? jobs.recordDecision(payload.text ?? "", incoming.sender) : [];
      return showing.some(({ context }) => context.chatId === chatId || context.chatId === incoming?.sender);
    }
    /** The core does not wait for this everywhere, nor catch what it throws. */
    async onIdle() {
      const { stock, plain: plain2 } = this.deps;
      const jobs = this.allJobs;
      this.isIdle = true;
      this.waiting.onIdle();
      const steps = [
        ...jobs.map((job) => async () => {
          await this.waiting.release(job, "dispatcher");
          await job.card.sendMedia({ kind: "block" }, { force: true });
        }),
        () => this.counted(() => plain2.onIdle?.()),
        () => stock.onIdle?.()
      ];
      for (const result of await Promise.allSettled(steps.map(async (step2) => await step2()))) {
        if (result.status === "rejected") this.onFault(result.reason);
      }
      await sleep(0);
      for (const job of jobs) {
        this.guard(() => checkSignals(job));
        await job.signOff();
      }
    }
    /** Runs the plugin's code so that its calls count towards one of the dispatch's jobs. */
    counted(call2) {
      const job = this.allJobs.find(({ hasBegun }) => hasBegun) ?? this.job;
      return job.context.counted(call2);
    }
    onFault(error) {
      this.allJobs[0]?.context.journal.fault(error);
    }
    guard(step2) {
      try {
        step2();
      } catch (error) {
        this.onFault(error);
      }
    }
  };
  var isSilentByChoice = ({ state, card: { turn } }) => state.result === "yielded" || turn.choseSilence || turn.chatMessages > 0;
  function checkSignals(job) {
    const { state, signals, card } = job;
    const { turn } = card;
    const isComplete = (state.result ?? (state.reply && "done")) === "done" && turn.errors.length === 0;
    if (!job.run || !card.isClosed || state.replyRoute !== "dispatcher" || !isComplete) return;
    const mayHaveSent = callsOf(turn).some(({ name }) => name.startsWith("message"));
    if (hasDraft(turn) && !isSilentByChoice(job) && !mayHaveSent) signals.hear("reply-due");
    signals.finish();
  }

  // card/host/inbound-turn.ts
  var SKIPPED = { dispatched: false };
  var InboundTurn = class {
    constructor(params, stockRun) {
      this.params = params;
      this.stockRun = stockRun;
      this.adapter = params.adapter;
      this.turn = this.adapter.resolveTurn();
      this.context = fields(this.turn.ctxPayload);
      this.history = this.turn.history;
    }
    params;
    stockRun;
    adapter;
    turn;
    context;
    history;
    /** What the person wrote or said, with no mention of the bot. */
    get text() {
      return filled(this.context.CommandBody)?.trim() ?? "";
    }
    get sessionKey() {
      return filled(this.context.SessionKey);
    }
    get sentAt() {
      return numeric(this.context.Timestamp) ?? Date.now();
    }
    set sentAt(date) {
      this.context.Timestamp = date;
    }
    get isOnlyText() {
      const { content, contentType } = fields(this.params.raw);
      const { media, MediaPath } = this.context;
      const hasMedia = Boolean(MediaPath) || Array.isArray(media) && media.length > 0;
      return Boolean(content) && !hasMedia && (contentType === "text" || contentType === "post");
    }
    /** The plugin puts the message's id and its sender's name first, and OpenClaw would take them for part of an answer. */
    sayOnly(text2) {
      this.context.BodyForAgent = this.context.agentText = text2;
    }
    /** Whether the plugin lets its sender give commands. Known only for a message that holds one. */
    get mayCommand() {
      return this.context.CommandAuthorized === true;
    }
    /** OpenClaw answers a command beside a job only if the channel says that it is a command, which the plugin does not. */
    markAsCommand() {
      const CommandTurn = { kind: "text-slash", source: "text", authorized: this.mayCommand, body: this.text };
      Object.assign(this.context, { CommandSource: "text", CommandTurn });
    }
    /**
     * A turn ends by clearing what the group has said among itself. That now goes on while the turn runs, so the turn
     * clears what it has read at once, and nothing later.
     */
    detachHistory({ isRead }) {
      const { historyMap, historyKey } = fields(this.history);
      if (isRead && historyMap instanceof Map) historyMap.delete(historyKey);
      this.history = void 0;
    }
    run() {
      const { adapter, history } = this;
      const resolveTurn = (...args) => ({ ...adapter.resolveTurn(...args), history });
      return this.stockRun({ ...this.params, adapter: { ...adapter, resolveTurn } });
    }
    /** Before 2026.9 the plugin has made a dispatcher, and a restart would wait for it. */
    async skip() {
      await this.turn.onPreDispatchFailure?.();
      return SKIPPED;
    }
  };
  var overriding = (base, name, value2) => Object.create(base, { [name]: { value: value2, enumerable: true } });
  function interceptTurn(params, onTurn) {
    const runtime = fields(params.channelRuntime);
    const inbound = fields(runtime.inbound);
    if (typeof inbound.run !== "function") return params;
    const stockRun = inbound.run.bind(inbound);
    const run = (given) => {
      let turn;
      try {
        turn = new InboundTurn(given, stockRun);
      } catch {
        return stockRun(given);
      }
      return onTurn(turn);
    };
    return { ...params, channelRuntime: overriding(runtime, "inbound", overriding(inbound, "run", run)) };
  }

  // card/host/ingress-lanes.ts
  var AccountLanes = class {
    /** How often each lane has been released since it last had no claim. */
    releases = /* @__PURE__ */ new Map();
    /** The name under which each message that is being handled was claimed. */
    claimed = /* @__PURE__ */ new Map();
    nameOf({ laneKey }) {
      const count2 = this.releases.get(laneKey);
      return count2 ? `${laneKey} #${count2}` : laneKey;
    }
    over(queue) {
      const renamed = {
        listPending: async (options) => (await queue.listPending(options)).map((row2) => ({ ...row2, laneKey: this.nameOf(row2) })),
        listClaims: async () => {
          const rows = await queue.listClaims();
          for (const id of this.claimed.keys()) if (!rows.some((row2) => row2.id === id)) this.claimed.delete(id);
          for (const key of this.releases.keys())
            if (!rows.some((row2) => row2.laneKey === key)) this.releases.delete(key);
          return rows.map((row2) => ({ ...row2, laneKey: this.claimed.get(row2.id) ?? row2.laneKey }));
        },
        claimNext: async (options) => {
          const blocked = new Set(options?.blockedLaneKeys);
          const isBlocked = (laneKey) => blocked.has(this.nameOf({ laneKey }) ?? "");
          const blockedLaneKeys = [...blocked, ...this.releases.keys()].filter(
            (key) => isBlocked(key)
          );
          const row2 = await queue.claimNext({ ...options, blockedLaneKeys });
          if (!row2) return row2;
          this.claimed.set(row2.id, this.nameOf(row2));
          return { ...row2, laneKey: this.nameOf(row2) };
        }
      };
      return Object.assign(Object.create(queue), renamed);
    }
  };
  var IngressLanes = class {
    accounts = /* @__PURE__ */ new Map();
    /** The plugin discards a message whose lane is not the one that it works out, so that must be seen to be ours. */
    isInspected = false;
    /** Takes the place of `createFeishuDurableIngress`. */
    ingress(create, open) {
      return (options) => {
        const lanes = new AccountLanes();
        const queue = options.queue ? void 0 : open(options.accountId);
        this.accounts.set(options.accountId, lanes);
        return create(queue ? { ...options, queue: lanes.over(queue) } : options);
      };
    }
    /** Takes the place of `inspectFeishuIngressEnvelope`. */
    inspector(inspect) {
      return (...args) => {
        const facts = inspect(...args);
        const id = filled(fields(facts).eventId);
        if (id === void 0) return facts;
        this.isInspected = true;
        const laneKey = [...this.accounts.values()].map(({ claimed }) => claimed.get(id)).find(Boolean);
        return laneKey ? { ...fields(facts), laneKey } : facts;
      };
    }
    release(accountId, chatId) {
      const releases = this.isInspected ? this.accounts.get(accountId)?.releases : void 0;
      const laneKey = `chat:${chatId}`;
      releases?.set(laneKey, (releases.get(laneKey) ?? 0) + 1);
    }
  };

  // card/host/messages.ts
  var COMMAND = /^\/([\w-]+)(?:[\s:@]|$)/;
  function readMessage(params) {
    const { event, accountId, cfg } = fields(params);
    const { sender, message } = fields(event);
    const { chat_id, chat_type, root_id, thread_id, message_id } = fields(message);
    return {
      accountId: filled(accountId) ?? "default",
      chatId: filled(chat_id),
      id: filled(message_id) ?? crypto.randomUUID(),
      sender: filled(fields(fields(sender).sender_id).open_id),
      place: { chat_type, root_id, thread_id },
      isBroadcast: String(chat_id) in fields(fields(cfg).broadcast)
    };
  }
  function kindOf({ text: text2, mayCommand }, seam) {
    const command = COMMAND.exec(text2)?.[1]?.toLowerCase();
    if (command === "stop" || seam.isAbortRequestText?.(text2)) return "stop";
    if (command === "approve") return "approve";
    if (mayCommand && (command === "btw" || text2.toLowerCase() === "/status")) return "aside";
    return command ? "command" : "text";
  }

  // card/host/plugin-queue.ts
  var PluginQueue = class {
    releases = new (process.getBuiltinModule("node:async_hooks")).AsyncLocalStorage();
    /** Whether the message in whose async context this is read has come through the queue. */
    get hasMessage() {
      return this.releases.getStore() !== void 0;
    }
    /** Takes the place of `createSequentialQueue`. Until `release` is called, the queue is exactly the plugin's. */
    wrap(create) {
      return (options) => {
        const enqueue = create(options);
        return async (key, task) => {
          let released;
          let whole;
          const untilReleased = () => new Promise((resolve, reject) => {
            whole = this.releases.run((how) => resolve(released = how), task);
            whole.then(resolve, reject);
          });
          await enqueue(key, untilReleased);
          if (released?.isAwaited) await whole;
        };
      };
    }
    /** To be called in the async context of a message. The chat's next one may then come. */
    release(how) {
      this.releases.getStore()?.(how);
    }
  };

  // card/session/chat-queue.ts
  var BLOCKS_FOR_MS = 3e5;
  var isRecent = (at) => now() - at < BLOCKS_FOR_MS;
  var isWaiting = ({ leftAt }) => leftAt === void 0;
  var liveJobs = ({ message }) => message.jobs().filter(({ state }) => holdsSession(state));
  var isPlaced = (entry) => liveJobs(entry).some(({ state: { phase } }) => phase === "working" || phase === "queued");
  var ChatQueue = class {
    entries = [];
    timer;
    /** Whether the chat has a message here, which a later one must not overtake. */
    isInUse(chat) {
      return this.entries.some(({ message }) => message.chat === chat);
    }
    /** True if it goes at once. Otherwise resolves to whether it goes at all. */
    enter(message) {
      if (message.kind === "approve" || message.kind === "aside") return true;
      if (message.kind === "stop") this.onStop(message);
      const entry = { message, cameAt: now(), resolve: () => void 0 };
      const turn = new Promise((resolve) => entry.resolve = resolve);
      this.entries.push(entry);
      this.advance();
      return isWaiting(entry) ? turn : true;
    }
    /** Its dispatch is over, or is not to be. */
    leave(message) {
      const entry = this.entries.find((each) => each.message === message);
      if (!entry) return;
      entry.isDispatched = true;
      entry.resolve(false);
      this.advance();
    }
    /** To be called whenever a job has changed. */
    advance() {
      const isOver = (entry) => entry.isDispatched && (isWaiting(entry) || entry.message.jobs().every(({ state }) => state.phase === "ended"));
      this.entries = this.entries.filter((entry) => !isOver(entry));
      for (const entry of this.entries) {
        if (!isWaiting(entry) || entry.isDispatched) continue;
        const verdict = this.verdictOn(entry);
        if (verdict === "wait") entry.message.onWait();
        if (verdict !== "go") continue;
        entry.leftAt = now();
        entry.message.onRelease();
        entry.resolve(true);
      }
      clearTimeout(this.timer);
      if (this.entries.some(isWaiting)) this.timer = setTimeout(() => this.advance(), BLOCKS_FOR_MS / 30);
    }
    onStop({ chat, sessionKey, sender, sentAt }) {
      const own = this.entries.filter(
        ({ message }) => message.chat === chat && message.sessionKey === sessionKey && message.sender === sender
      );
      const waiting = own.filter(isWaiting);
      this.entries = this.entries.filter((entry) => !waiting.includes(entry));
      for (const { message } of own) message.onCancel();
      for (const entry of waiting) entry.resolve(false);
      for (const { message } of this.entries.filter(isWaiting))
        if (message.sessionKey === sessionKey) message.sentAt = Math.max(message.sentAt, sentAt + 1);
    }
    /** `soon`: it follows up on its sender's own job, once that has started. */
    verdictOn(entry) {
      const { chat, sessionKey, sender, kind } = entry.message;
      if (kind === "stop" || kind === "answer") return "go";
      const ahead = this.entries.slice(0, this.entries.indexOf(entry));
      const waiting = ahead.filter((other) => isWaiting(other) && other.message.chat === chat).filter(({ message, cameAt }) => message.sessionKey === sessionKey || isRecent(cameAt));
      const busy = this.entries.filter((other) => this.blocks(other, entry.message));
      if (busy.length + waiting.length === 0) return "go";
      const isOwn = (other) => other.message.chat === chat && (other.message.sender === sender || liveJobs(other).some(({ askers }) => askers.has(sender ?? "")));
      const followsUp = kind === "text" && busy.some(isOwn) && busy.every((other) => isOwn(other) || other.message.sessionKey !== sessionKey);
      const earlierOwn = waiting.filter(({ message }) => message.sender === sender);
      if (!followsUp || earlierOwn.some(({ message }) => message.kind !== "text")) return "wait";
      return earlierOwn.length === 0 && busy.filter(isOwn).every(isPlaced) ? "go" : "soon";
    }
    blocks(other, { chat, sessionKey }) {
      if (other.leftAt === void 0) return false;
      const jobs = liveJobs(other);
      const sharesSession = other.message.sessionKey === sessionKey;
      if (other.message.chat !== chat) return sharesSession && jobs.some(({ questions }) => questions.pending);
      if (sharesSession && jobs.some(({ state }) => state.phase !== "starting")) return true;
      return (jobs.length > 0 || !other.isDispatched) && isRecent(other.leftAt);
    }
  };

  // card/session/click-replies.ts
  var STOP_WAIT_MS = 3e4;
  function clickReplies(clicked, person, stock, jobs) {
    async function isLeftOut({ text: text2 = "" }) {
      if (clicked.action === "stop") return waitUntil(() => !isRunning2(clicked.job.state), STOP_WAIT_MS);
      return clicked.action === "decide" && (isRefusal(text2) || jobs.recordDecision(text2, person).length > 0);
    }
    async function deliver(...[payload, info]) {
      if (await isLeftOut(payload)) return { visibleReplySent: true };
      clicked.isAnswered = true;
      return stock.deliver(payload, info);
    }
    return {
      options: ({ replyOptions: replyOptions2 }) => replyOptions2,
      hooks: () => ({ onReplyStart: () => void 0, deliver }),
      ensureVisible: () => Promise.resolve(false)
    };
  }

  // card/session/clicks.ts
  var DOUBLE_CLICK_MS = 1500;
  var SEND_WAIT_MS = 5e3;
  var Clicks = class {
    /** `send` hands the plugin a message, and resolves when its dispatch is over. */
    constructor(jobs, send) {
      this.jobs = jobs;
      this.send = send;
    }
    jobs;
    send;
    clickers = /* @__PURE__ */ new WeakMap();
    /** Counts only on the card itself, and only for a button that it has now. So a late or forged click does nothing. */
    async take(click, params) {
      const { person } = click;
      const job = this.jobs.find(({ context }) => context.ticket === click.ticket);
      if (job && !job.card.messageId) await waitUntil(() => Boolean(job.card.messageId), SEND_WAIT_MS);
      if (!job || !person || !isClickOn(click, { chatId: job.context.chatId, messageId: job.card.messageId }))
        return;
      const choice = job.card.choices.find((each) => JSON.stringify(each) === click.choice);
      const clicker = this.clickerOf(job, person);
      if (!choice || now() < clicker.busyUntil) return;
      const refuse = async (reason) => {
        if (clicker.refusals.has(reason)) return;
        clicker.refusals.add(reason);
        await sendRefusal(job.context, reason, person);
      };
      const { action } = choice;
      if (action !== "decide" && !job.askers.has(person)) return refuse("not-asker");
      const text2 = this.textFor(choice, job, person);
      if (text2 === void 0) return;
      const quietUntil = now() + (action === "decide" ? DOUBLE_CLICK_MS : 0);
      clicker.busyUntil = Infinity;
      const clicked = { job, action };
      try {
        await this.send(asTyped(params, text2, job.context.place), clicked);
      } finally {
        clicker.busyUntil = quietUntil;
      }
      if (action === "select") job.questions.confirmAnswer();
      const isUndecided = action === "decide" && pendingOf(job.card.turn.requests).some(({ id }) => id === choice.request);
      if (isUndecided && !clicked.isAnswered && !await job.context.approvalRecords.outcomeOf(choice.request))
        await refuse("not-approver");
    }
    textFor(choice, job, person) {
      switch (choice.action) {
        case "stop":
          return "/stop";
        case "decide":
          return approveCommand(choice.request, choice.decision);
        case "select":
          return job.questions.answer(person, (questions) => withSelection(questions, choice));
      }
    }
    clickerOf(job, person) {
      const clickers = this.clickers.get(job) ?? /* @__PURE__ */ new Map();
      const clicker = clickers.get(person) ?? { busyUntil: 0, refusals: /* @__PURE__ */ new Set() };
      this.clickers.set(job, clickers.set(person, clicker));
      return clicker;
    }
  };

  // card/host/receipt.ts
  var HEARTBEAT_MS = 6e4;
  var Receipt = class {
    /** `listener` must not throw. */
    constructor(params, listener) {
      this.params = params;
      this.listener = listener;
      this.lifecycle = fields(fields(params).turnAdoptionLifecycle);
    }
    params;
    listener;
    /** Its sender has stopped it, so it must not come again. */
    isCancelled = false;
    lifecycle;
    isWithOpenClaw = false;
    wasHeld = false;
    /** Whether OpenClaw will say if the message has to wait. Where not, it holds the dispatch instead. */
    get reportsQueue() {
      return "onAdopted" in this.lifecycle;
    }
    /** The parameters to give the plugin. */
    watched() {
      const hear = (signal, name) => () => {
        this.isWithOpenClaw = true;
        this.listener(signal);
        return this.call(name());
      };
      const turnAdoptionLifecycle = {
        ...this.lifecycle,
        onDeferred: hear("deferred", () => "onDeferred"),
        onAdopted: hear("left", () => "onAdopted"),
        onAbandoned: hear("left", () => this.isCancelled ? "onAdopted" : "onAbandoned")
      };
      return { ...fields(this.params), ...this.reportsQueue && { turnAdoptionLifecycle } };
    }
    /** The message waits with us until `waiting` settles. `onAbort` hears if the gateway or the channel stops. */
    async hold(waiting, onAbort) {
      const { abortSignal } = this;
      this.wasHeld = true;
      this.call("onDeferred");
      const heartbeat = setInterval(() => this.call("onDeferredHeartbeat"), HEARTBEAT_MS);
      abortSignal?.addEventListener("abort", onAbort);
      if (abortSignal?.aborted) onAbort();
      try {
        return await waiting;
      } finally {
        clearInterval(heartbeat);
        abortSignal?.removeEventListener("abort", onAbort);
      }
    }
    /** Its dispatch is over. The plugin takes a deferred message for OpenClaw's, though OpenClaw may not have kept it. */
    async settle({ hasRun }) {
      if (!this.wasHeld || this.isWithOpenClaw) return;
      if (!hasRun && !this.isCancelled) return void await this.call("onAbandoned");
      this.call("onAdoptionFinalizing");
      await this.call("onAdopted");
    }
    get abortSignal() {
      return this.lifecycle.abortSignal;
    }
    call(name) {
      const callback = this.lifecycle[name];
      return typeof callback === "function" ? Reflect.apply(callback, this.lifecycle, []) : void 0;
    }
  };

  // card/session/incoming.ts
  var Incoming = class {
    constructor(params, clicked) {
      this.clicked = clicked;
      this.message = readMessage(params);
      this.receipt = new Receipt(params, (signal) => this.interceptor?.onQueue?.(signal));
    }
    clicked;
    message;
    receipt;
    /** These are known once the plugin hands it to OpenClaw. */
    text = "";
    sentAt = 0;
    kind;
    sessionKey;
    /** The job whose questions it answers by typing. */
    answers;
    /** What hears how it fares in OpenClaw's queue. */
    interceptor;
    /** Set once the gate has given it a card. */
    dispatch;
    /** Resolves when the gate has decided. */
    gate;
    askGateAgain;
    get chat() {
      return `${this.message.accountId} ${this.message.chatId}`;
    }
    get sender() {
      return this.message.sender;
    }
    read({ text: text2, sessionKey, sentAt }, kind) {
      [this.text, this.sessionKey, this.sentAt, this.kind] = [text2, sessionKey, sentAt, kind];
    }
    jobs() {
      return this.dispatch?.allJobs ?? [];
    }
    onWait() {
      if (this.kind === "text") this.dispatch?.waiting.onHeld();
    }
    onRelease() {
      this.dispatch?.waiting.onReleased();
    }
    onCancel() {
      this.receipt.isCancelled = true;
    }
  };

  // card/session/inbound.ts
  var Inbound = class {
    constructor(seam, jobs, sampleClicks) {
      this.seam = seam;
      this.jobs = jobs;
      this.sampleClicks = sampleClicks;
      jobs.onChange = () => this.queue.advance();
    }
    seam;
    jobs;
    sampleClicks;
    pluginQueue = new PluginQueue();
    lanes = new IngressLanes();
    queue = new ChatQueue();
    current = new (process.getBuiltinModule("node:async_hooks")).AsyncLocalStorage();
    handleMessage;
    seesClicks = false;
    /** The message that is being dispatched. */
    get incoming() {
      return this.current.getStore();
    }
    /** Without both handlers a button would be dead. */
    get takesClicks() {
      return this.seesClicks && this.handleMessage !== void 0;
    }
    /** Takes the place of `handleFeishuMessage`. */
    messages(handle) {
      this.handleMessage = handle;
      return (params) => this.receive(params);
    }
    /** Takes the place of `handleFeishuCardAction`. */
    clicks(handle) {
      const clicks = new Clicks(this.jobs, (params, clicked) => this.receive(params, clicked));
      this.seesClicks = true;
      return (params) => {
        const click = readClick(params);
        return click ? clicks.take(click, params) : this.sampleClicks.take(params) ?? handle(params);
      };
    }
    /** For the dispatch of a message that stands for a click. */
    clickReplies(stock) {
      const { clicked, sender } = this.incoming ?? {};
      return clicked && stock.isInterceptable ? clickReplies(clicked, sender, stock, this.jobs) : void 0;
    }
    async receive(params, clicked) {
      const incoming = new Incoming(params, clicked);
      const watched = incoming.receipt.watched();
      const onTurn = (turn) => this.onTurn(incoming, turn);
      const given = incoming.message.isBroadcast ? watched : interceptTurn(watched, onTurn);
      return this.current.run(incoming, () => this.handleMessage?.(given));
    }
    async onTurn(incoming, turn) {
      const { clicked, receipt } = incoming;
      try {
        const goes = await this.awaitTurn(incoming, turn).catch((error) => {
          console.error(`feishu-patch: internal error, a message skips the queue (${describeFault(error)})`);
          return !clicked;
        });
        if (goes) incoming.dispatch?.waiting.onSent();
        const result = await (goes ? turn.run() : turn.skip());
        await receipt.settle({ hasRun: goes });
        return result;
      } finally {
        await incoming.dispatch?.end();
        this.queue.leave(incoming);
        incoming.answers?.questions.confirmAnswer();
      }
    }
    /** Resolves, when its turn has come, to whether the message is to go on to OpenClaw. */
    async awaitTurn(incoming, turn) {
      const { clicked } = incoming;
      await incoming.gate;
      incoming.read(turn, kindOf(turn, this.seam));
      if (clicked && !reaches(clicked, turn)) return false;
      const isOurs = this.pluginQueue.hasMessage && (incoming.dispatch || this.queue.isInUse(incoming.chat));
      if (!clicked && !isOurs) return true;
      if (incoming.kind === "aside" || incoming.kind === "approve") turn.markAsCommand();
      if (!this.readAnswer(incoming, turn)) return false;
      const place = this.queue.enter(incoming);
      this.makeWay(incoming, turn);
      return place === true || this.wait(incoming, turn, place);
    }
    /** Words a reply to a question for OpenClaw. False if it leaves other questions open, and is only kept for now. */
    readAnswer(incoming, turn) {
      const { clicked, sender = "" } = incoming;
      const typedTo = clicked ? void 0 : this.jobAsking(incoming, turn);
      if (!typedTo && clicked?.action !== "select") return true;
      const reply = typedTo ? typedTo.questions.answer(sender, (open) => withTyped(open, turn.text)) : turn.text;
      if (reply === void 0) return false;
      [incoming.kind, incoming.answers] = ["answer", typedTo];
      turn.sayOnly(reply);
      return true;
    }
    jobAsking({ kind, sender = "", message }, turn) {
      if (kind !== "text" || !turn.isOnlyText) return void 0;
      return this.jobs.find(
        ({ context, askers, questions }) => context.chatId === message.chatId && context.sessionKey === turn.sessionKey && askers.has(sender) && openQuestions(questions.pending?.questions ?? []).length > 0
      );
    }
    /** The message has its place in our queue, so the chat's next one may come. */
    makeWay({ message, receipt, clicked, kind }, turn) {
      turn.detachHistory({ isRead: kind === "text" || kind === "command" });
      if (clicked) return;
      this.pluginQueue.release({ isAwaited: receipt.reportsQueue });
      this.lanes.release(message.accountId, message.chatId ?? "");
    }
    async wait(incoming, turn, place) {
      const goes = await incoming.receipt.hold(place, () => this.queue.leave(incoming));
      turn.sentAt = incoming.sentAt;
      if (goes) await incoming.askGateAgain?.();
      return goes;
    }
  };
  function reaches({ job, action }, { sessionKey }) {
    if (action === "decide") return true;
    const isStillWanted = action === "stop" ? isRunning2(job.state) : job.questions.pending !== void 0;
    return isStillWanted && sessionKey === job.context.sessionKey;
  }

  // card/host/outbound.ts
  var MARK2 = "feishuPatch";
  var idOfTarget = (target) => target.slice(target.lastIndexOf(":") + 1);
  var Outbound = class {
    constructor(taker) {
      this.taker = taker;
    }
    taker;
    wrapped = /* @__PURE__ */ new WeakSet();
    /** Before 2026.9 the adapter's `sendPayload` is undefined, and nothing else gets a reply whole. It stays OpenClaw's message. */
    async intercept(runtime) {
      const adapter = await runtime.channel?.outbound?.loadAdapter?.("feishu");
      if (!adapter?.sendPayload || this.wrapped.has(adapter)) return;
      this.wrapped.add(adapter);
      const { sendPayload, normalizePayload } = adapter;
      adapter.sendPayload = (context) => this.send(context, sendPayload);
      adapter.normalizePayload = (params) => {
        const payload = normalizePayload ? normalizePayload(params) : params.payload;
        const isWanted = payload && this.taker.expectsReply() && sortPayload(payload, "final").as !== "stock";
        return isWanted ? { ...payload, channelData: { [MARK2]: true } } : payload;
      };
    }
    async send(context, stock) {
      const to = {
        accountId: context.accountId ?? "default",
        id: idOfTarget(context.to),
        threadId: filled(context.threadId)
      };
      const askedOn = isQuestionPrompt(context.payload) && await this.taker.takeQuestion(to);
      if (askedOn) return { channel: "feishu", messageId: askedOn };
      if (!context.payload.channelData?.[MARK2]) return stock(context);
      const payload = { ...context.payload, channelData: void 0 };
      const { mediaUrl, mediaUrls = [], ...words2 } = payload;
      const messageId = await this.taker.takeReply(to, words2);
      if (messageId === void 0) return stock({ ...context, payload });
      if (!mediaUrl && mediaUrls.length === 0) return { channel: "feishu", messageId };
      const ttsSupplement = payload.ttsSupplement && {
        ...payload.ttsSupplement,
        visibleTextAlreadyDelivered: true
      };
      return stock({ ...context, text: "", payload: { ...payload, text: void 0, ttsSupplement } });
    }
  };

  // card/session/approvals.ts
  var LOOK_EVERY_MS2 = 1e3;
  var LOOKS_FOR_EACH_CALL = 5;
  var REPLY_WAIT_MS = 3e3;
  var JobApprovals = class {
    constructor(job) {
      this.job = job;
    }
    job;
    /** The cards in approvers' direct chats, by approval. */
    copies = /* @__PURE__ */ new Map();
    /** Only OpenClaw's reply to `/approve` tells who has decided. It comes a moment later, and a card must not close first. */
    naming;
    looksLeft = 0;
    timer;
    onCall({ type }) {
      if (type === "tool-end") return void this.job.guard(() => this.readOutcomes());
      this.looksLeft = LOOKS_FOR_EACH_CALL;
      this.lookLater();
    }
    async onReport({ id, callId: callId2, phase }) {
      const { approvalRecords } = this.job.context;
      const unread = { id, callId: callId2, text: "", decisions: ["deny"] };
      if (phase === "resolved") return this.settle(id, await approvalRecords.outcomeOf(id) ?? "closed");
      if (phase === "requested") return this.show({ ...this.approvalOf(unread), outcome: "detached" });
      const pending = (await approvalRecords.pending("exec")).find((each) => each.id === id);
      const outcome = pending ? void 0 : await approvalRecords.outcomeOf(id);
      if (outcome) return this.show({ ...this.approvalOf(unread), outcome });
      await this.raise({ ...unread, ...pending, callId: callId2 });
    }
    /** OpenClaw has obeyed this person's `/approve`. False if that was for none of this job's. */
    decided(idStart, outcome, by) {
      const approval = this.all.findLast(({ id }) => id.startsWith(idStart));
      if (approval) this.show({ ...approval, outcome, by });
      return approval !== void 0;
    }
    /** The job has ended. */
    close() {
      clearTimeout(this.timer);
      for (const copy of [...this.copies.values()].flat()) void copy.finish();
      this.copies.clear();
    }
    get all() {
      return this.job.card.turn.requests.filter((request) => request.kind === "approval");
    }
    show(request) {
      this.job.showRequest(request);
      const copies = this.copies.get(request.id) ?? [];
      for (const copy of copies) copy.showRequest(request);
      if (!request.outcome) return;
      const isNamed = () => this.all.some(({ id, by }) => id === request.id && by);
      const isDecision = DECISIONS.some((decision) => decision === request.outcome);
      this.naming = waitUntil(isNamed, isDecision ? REPLY_WAIT_MS : 0).then(() => {
        this.copies.delete(request.id);
        for (const copy of copies) void copy.finish();
      });
    }
    settle(id, outcome) {
      const approval = this.all.find((each) => each.id === id);
      if (approval && outcome && !approval.outcome) this.show({ ...approval, outcome });
    }
    approvalOf({ id, callId: callId2, text: text2, decisions }) {
      const call2 = callsOf(this.job.card.turn).find((each) => each.id === callId2);
      return {
        kind: "approval",
        id,
        decisions,
        call: call2 && { name: call2.name, target: call2.target },
        ...text2 ? readableCommand(text2, this.job.context.secrets) : { text: text2, gap: "unknown" }
      };
    }
    async raise(pending) {
      const { job } = this;
      if (job.state.phase === "ended" || this.all.some(({ id }) => id === pending.id)) return;
      const approval = this.approvalOf(pending);
      this.show(approval);
      this.lookLater();
      if (await this.forward(approval, this.approversElsewhere(approval))) return;
      const { card } = job.shownOn;
      const isShown = await card.showsControls();
      if (pendingOf(card.turn.requests)[0]?.id === approval.id)
        await sendRequestNotice(job.context, "approval", [...job.askers], isShown);
    }
    /** Those who are to be asked in their direct chats: the asker cannot decide, or cannot read the command here. */
    approversElsewhere({ gap }) {
      const { look } = this.job.context;
      const approvers = this.job.context.approvers();
      const isReadableOnlyThere = !gap && showsDetail(look.settings, false) && !showsDetail(look.settings, look.isGroup);
      return isReadableOnlyThere || !approvers.includes(look.asker ?? "") ? approvers : [];
    }
    /** Whether any of them has it now. */
    async forward(approval, people) {
      const { job } = this;
      const contexts = await Promise.all(people.map((person) => job.context.forApprover(person)));
      const isPending = () => pendingOf(this.all).some(({ id }) => id === approval.id);
      if (!isPending() || job.state.phase === "ended") return false;
      const copies = contexts.flatMap(
        (context) => context ? [job.openCopy(context, { ...approval, requester: job.context.look.asker })] : []
      );
      this.copies.set(approval.id, copies);
      const isForwarded = (await Promise.all(copies.map(({ card }) => card.showsControls()))).includes(true);
      if (isForwarded && isPending()) job.showRequest({ ...approval, isForwarded });
      return isForwarded;
    }
    async readOutcomes() {
      for (const { id } of pendingOf(this.all))
        this.settle(id, await this.job.context.approvalRecords.outcomeOf(id));
    }
    lookLater() {
      if (this.timer || this.job.state.phase === "ended") return;
      this.timer = setTimeout(() => void this.job.guard(() => this.look()), LOOK_EVERY_MS2).unref();
    }
    async look() {
      const { approvalRecords } = this.job.context;
      const running2 = callsOf(this.job.card.turn).filter(({ endedAt }) => endedAt === void 0);
      this.looksLeft = running2.length > 0 ? this.looksLeft - 1 : -1;
      const asked = this.looksLeft >= 0 ? await approvalRecords.pending("plugin") : [];
      for (const approval of asked.filter(({ callId: callId2 }) => running2.some(({ id }) => id && id === callId2)))
        void this.job.guard(() => this.raise(approval));
      await this.readOutcomes();
      this.timer = void 0;
      if (this.looksLeft > 0 || pendingOf(this.all).length > 0) this.lookLater();
    }
  };

  // card/session/questions.ts
  var ANSWER_WAIT_MS = 3e3;
  var JobQuestions = class {
    constructor(job) {
      this.job = job;
    }
    job;
    /** The `ask_user` call whose prompt has not come yet. */
    unasked;
    get pending() {
      return pendingOf(this.job.card.turn.requests).find((request) => request.kind === "questions");
    }
    get isAboutToAsk() {
      return this.unasked !== void 0;
    }
    onCall(event) {
      const { id = "" } = event;
      if (event.type === "tool-start") {
        const questions = readQuestions(event, this.job.context.secrets);
        if (questions.length > 0) this.unasked ??= { kind: "questions", id, questions };
        return;
      }
      if (this.unasked?.id === id) this.unasked = void 0;
      if (this.pending?.id === id) this.job.showRequest(withResult(this.pending, event));
    }
    /** Puts the questions in the card. False if the chat cannot see them there, and needs OpenClaw's own prompt. */
    async ask() {
      const { unasked, job } = this;
      if (!unasked) return false;
      this.unasked = void 0;
      this.job.showRequest(unasked);
      if (!await job.card.showsControls()) return false;
      if (this.pending) await sendRequestNotice(job.context, "questions", [...job.askers]);
      return true;
    }
    /** Returns the reply for OpenClaw, once every question has its answer. */
    answer(person, change2) {
      const asked = this.pending;
      if (!asked) return void 0;
      const questions = change2(asked.questions);
      this.job.showRequest({ ...asked, questions, by: person });
      return openQuestions(questions).length === 0 ? replyTo(questions) : void 0;
    }
    /** The reply has been dispatched. If OpenClaw has not taken it, the questions are asked again. */
    confirmAnswer() {
      const sent = this.pending;
      void this.job.guard(async () => {
        if (!sent || await waitUntil(() => this.pending !== sent, ANSWER_WAIT_MS)) return;
        this.job.showRequest({ ...sent, questions: withoutAnswers(sent.questions), by: void 0 });
      });
    }
  };

  // card/host/callbacks.ts
  var textAs = (type) => (data) => {
    const text2 = filled(data.text);
    return text2 === void 0 ? void 0 : { type, text: text2 };
  };
  var PROGRESS_CALLBACKS = {
    onAssistantMessageStart: () => ({ type: "message-start" }),
    onPartialReply: textAs("draft"),
    onReasoningStream: textAs("reasoning"),
    onToolStart: readToolStart,
    onItemEvent: readItem,
    onCommandOutput: readCommandOutput,
    onPlanUpdate: readPlan,
    onCompactionStart: () => ({ type: "compaction", active: true }),
    onCompactionEnd: () => ({ type: "compaction", active: false })
  };
  function callbackFor(stream, data) {
    switch (stream) {
      case "item":
        return data.kind === "preamble" ? "onItemEvent" : void 0;
      case "plan":
        return "onPlanUpdate";
      case "compaction":
        return data.phase === "start" ? "onCompactionStart" : "onCompactionEnd";
      default:
        return void 0;
    }
  }

  // card/host/chat-messages.ts
  var ChatMessageWatch = class {
    /** `chatIds`: each id by which a call can name the chat. With none, there is no chat. */
    constructor(chatIds) {
      this.chatIds = chatIds;
    }
    chatIds;
    /** The calls that have not returned. */
    pending = /* @__PURE__ */ new Set();
    read(event) {
      if (event.type === "tool-end")
        return this.pending.delete(event.id) && event.failed ? { type: "chat-message", change: -1 } : void 0;
      if (!this.writesToChat(event)) return void 0;
      this.pending.add(event.id);
      return { type: "chat-message", change: 1 };
    }
    writesToChat({ name, args }) {
      const { action, channel = "feishu", target, to } = fields(args);
      if (canonicalName(name) !== "message" || action !== "send" || channel !== "feishu") return false;
      const named = filled(target) ?? filled(to);
      return named ? this.chatIds.includes(idOfTarget(named)) : this.chatIds.length > 0;
    }
  };

  // card/host/spawns.ts
  var KEPT_STRANGERS = 200;
  var isSpawn = (call2) => canonicalName(call2?.name ?? "") === "sessions_spawn";
  function readSpawn(args, result) {
    const { details, content = result } = fields(result);
    const text2 = filled(result) ?? filled(fields(Array.isArray(content) ? content[0] : void 0).text);
    const child = fields(fields(details).runId ? details : parseJson(text2 ?? ""));
    const runId = filled(child.runId);
    if (!runId || hasFailed(child)) return void 0;
    const sessionKey = filled(child.childSessionKey);
    const agentId = /^agent:([^:]+):/.exec(sessionKey ?? "")?.[1];
    return { runId, sessionKey, agentId, label: filled(fields(args).label) };
  }
  var SpawnWatch = class {
    /** `missed` are the child's events from before its id was known. */
    constructor(onSpawn) {
      this.onSpawn = onSpawn;
    }
    onSpawn;
    /** The arguments of spawn calls that have not returned, by call id. */
    pending = /* @__PURE__ */ new Map();
    strangers = [];
    /** An event of another run. */
    overhear(event) {
      if (this.pending.size > 0 && this.strangers.push(event) > KEPT_STRANGERS) this.strangers.shift();
    }
    /** A tool event of the run itself. */
    hear(data) {
      if (isSpawn(readToolStart(data))) this.pending.set(data.toolCallId, data.args);
      const end = readToolEnd(data);
      if (!end || !isSpawn(end)) return;
      const child = readSpawn(this.pending.get(end.id), end.result);
      const missed = this.strangers.filter(({ runId }) => runId === child?.runId);
      this.pending.delete(end.id);
      if (this.pending.size === 0) this.strangers = [];
      if (child) this.onSpawn(child, missed);
    }
  };

  // card/session/run.ts
  var KEPT = 256;
  function keep(list2, item) {
    if (list2.push(item) > KEPT) list2.shift();
  }
  var Run = class {
    /** `signals` are for a run with callbacks. A background task and a resumed agent have only the bus. */
    constructor(output, chatIds, signals) {
      this.output = output;
      this.signals = signals;
      this.isAudible = !signals;
      this.chatMessages = new ChatMessageWatch(chatIds);
    }
    output;
    signals;
    id;
    /** The core gates its callbacks in a muted chat, but not its bus. So where there are callbacks, one must come first. */
    isAudible;
    /** What the bus has said of calls that no callback has announced yet. */
    early = [];
    draftOnBus;
    hiddenIds = [];
    /** Wrappers that have made a call. It is reported by itself, so their own end says nothing. */
    usedWrappers = [];
    chatMessages;
    spawns = new SpawnWatch((child, missed) => {
      if (this.isAudible) this.output.spawn(child, missed);
    });
    onCallback(callback, data) {
      const id = callId(data);
      if (id !== void 0 && this.hiddenIds.includes(id)) return;
      if (isHidden(data)) {
        if (id !== void 0 && data.kind !== "command") keep(this.hiddenIds, id);
        return;
      }
      const event = PROGRESS_CALLBACKS[callback](data);
      if (event) this.onProgress(event);
    }
    onProgress(event) {
      this.isAudible = true;
      if (event.type === "tool-start") this.announce(event);
      else if (!this.endsUsedWrapper(event)) this.output.progress(event);
    }
    /** Any event of the bus, of this run or another. */
    onBusEvent(event) {
      const { runId, stream } = event;
      if (runId !== this.id) {
        if (stream === "tool" || stream === "lifecycle") this.spawns.overhear(event);
        return;
      }
      const data = fields(event.data);
      this.output.update({ type: "activity" });
      if (stream === "lifecycle") this.onLifecycle(data);
      const approval = (stream === "lifecycle" || stream === "approval") && readApproval(data);
      if (approval && this.isAudible) this.output.approval(approval);
      if (stream === "run_status") this.show(readRetry(data));
      if (stream === "assistant") this.draftOnBus = filled(data.text);
      if (stream === "tool") this.onTool(data);
      this.signals?.hearEvent(event);
      const callback = callbackFor(stream, data);
      if (callback && this.isAudible && this.signals?.host.hasHeard(callback) === false)
        this.onCallback(callback, data);
    }
    /**
     * Before 2026.9 the Claude CLI back end gives its callback no id, and can call it ahead of the drafts that came
     * before the call. The bus has the id, and the draft as it stood.
     */
    announce(start) {
      const twin = start.id ? void 0 : this.early.find(({ event }) => event.type === start.type && event.name === start.name);
      const id = start.id ?? twin?.event.id;
      if (twin?.draft) this.output.progress({ type: "draft", text: twin.draft });
      const known = this.early.filter(({ event }) => event.id === id);
      this.early = this.early.filter(({ event }) => event.id !== id);
      this.output.progress({ ...start, id });
      for (const { event } of known) this.show(event);
    }
    endsUsedWrapper(event) {
      return event.type === "tool-end" && this.usedWrappers.includes(event.id);
    }
    show(event) {
      if (event && !this.endsUsedWrapper(event)) this.output.show(event);
    }
    onLifecycle(data) {
      const change2 = readLifecycle(data);
      this.show(change2?.type === "run-start" ? { type: "retry" } : readModel(data));
      if (change2) this.output.update(change2);
    }
    onTool(data) {
      const start = readToolStart(data);
      const end = readToolEnd(data);
      this.spawns.hear(data);
      if (start && data.parentToolCallId) keep(this.usedWrappers, data.parentToolCallId);
      const event = start ?? end;
      if (event) this.output.call(event);
      if (!event || isHidden(data)) return;
      this.show(this.chatMessages.read(event));
      if (start && !this.signals) return this.onProgress(start);
      const isAnnounced = event.id === void 0 ? !start : this.output.isShown(event.id);
      if (!this.signals || isAnnounced) this.show(event);
      else if (event.id !== void 0) keep(this.early, { event, draft: this.draftOnBus });
    }
  };

  // card/session/attachments.ts
  function splitByFile(payload) {
    const { text: text2, presentation, interactive, channelData, mediaUrl, mediaUrls = [] } = payload;
    const urls = [.../* @__PURE__ */ new Set([mediaUrl, ...mediaUrls])].flatMap((url) => filled(url) ?? []);
    if (urls.length < 2 || text2 || presentation || interactive || channelData) return [payload];
    return urls.map((url) => ({ ...payload, mediaUrl: url, mediaUrls: [url] }));
  }
  var Attachments = class {
    /** `onCards` gives the Markdown that the chat's cards hold. An image that they show is not sent again. */
    constructor(context, onCards) {
      this.context = context;
      this.onCards = onCards;
    }
    context;
    onCards;
    /** Those that OpenClaw may take for delivered, and that are still on their way. */
    pending = 0;
    owe(payload, { kind }) {
      return splitByFile(payload).map((part2) => {
        const message = { kind: "attachment", uuid: newUuid(), payload: part2, replyKind: kind };
        return { message, delivery: this.context.queue.owe(() => [message]) };
      });
    }
    /** Resolves to the plugin's last result or rejects with its first error, but resolves early if Feishu stalls. */
    async send(attachments, info) {
      const errors = [];
      let result;
      const task = async (message) => {
        try {
          result = await this.sendOne(message, info);
        } catch (error) {
          if (error instanceof Transferred) throw error;
          errors.push(error);
        }
        this.pending--;
      };
      const { queue } = this.context;
      this.pending += attachments.length;
      await Promise.all(
        attachments.map(({ message, delivery }) => queue.enqueue(() => task(message), 0, delivery))
      );
      if (errors.length > 0) throw errors[0];
      return result ?? { visibleReplySent: true };
    }
    async sendOne(message, info) {
      const { outbox, images, deliverStock } = this.context;
      const payload = await images.unshown(message.payload, this.onCards());
      return payload && outbox.sendAttachment({ ...message, payload }, () => deliverStock(payload, info));
    }
  };

  // card/session/turn-card.ts
  var TurnCard = class {
    constructor(context, state, isTask = false) {
      this.context = context;
      this.state = state;
      this.isTask = isTask;
      this.publisher = new Publisher(context, {
        layout: () => this.paced(this.layout()),
        bare: () => this.bare(),
        simplify: () => {
          const wasPlain = this.isPlain;
          [this.isPlain, this.laidOut] = [true, void 0];
          return !wasPlain;
        }
      });
      this.attachments = new Attachments(context, () => this.publisher.onCards);
    }
    context;
    state;
    isTask;
    isClosed = false;
    publisher;
    attachments;
    isPlain = false;
    /** Replies that OpenClaw has handed over, and that are still on their way. */
    owedReplies = 0;
    hasSignedOff = false;
    /** At the `economy` pace: the text as it last stood still. */
    stillContent = "";
    /** Snapshots come far faster than writes, so only the one that gets shown is looked at. */
    unread;
    laidOut;
    /** Media from a block, which waits for the card to close. */
    heldMedia = [];
    /** The last events of the closes whose tasks have not begun. */
    queuedEvents = [];
    /** The text that each close has brought. */
    closedWith = [];
    /** As a date, which another process can read. */
    startedAt;
    closing = Promise.resolve();
    get turn() {
      this.readSnapshot();
      return this.state;
    }
    get messageId() {
      return this.publisher.card?.messageId;
    }
    /** What its buttons offer now. */
    get choices() {
      return (this.isClosed ? void 0 : this.layout().choices) ?? [];
    }
    /** Resolves to whether the chat can see its requests and buttons. */
    async showsControls() {
      return await this.publisher.card?.showsControls() ?? false;
    }
    /** Whether the chat has words of the agent's from this turn, will have, or knows why not. */
    get hasSpoken() {
      const hasAside = this.state.reasoning !== "" || passagesOf(this.state).some(({ role }) => role !== "reply");
      const { published, hasExplained } = this.publisher;
      const isOnItsWay = this.owedReplies + this.attachments.pending > 0;
      return published !== "" || hasExplained || isOnItsWay || hasAside && this.messageId !== void 0;
    }
    /** Whether media must wait for the close: pages are to come first, or the card may show the same image. */
    get holdsMediaBack() {
      if (this.isClosed) return false;
      return this.layout().isFull || imageAddressesIn(finalAnswer(this.turn)).length > 0;
    }
    open() {
      this.publisher.live().touch();
    }
    apply(event) {
      if (this.isClosed) return;
      if (this.unread?.type !== event.type) this.readSnapshot();
      if ((event.type === "draft" || event.type === "commentary") && this.growsOutOfSight(event)) {
        this.unread = event;
        return;
      }
      const hadDraft = this.hasDraft;
      if (event.type === "draft") this.unread = event;
      else this.step(event);
      const { card } = this.publisher;
      const isExchange = event.type === "request" || event.type === "follow-up";
      if (this.hasDraft !== hadDraft && card?.showsText || isExchange) card?.hurry();
      if (event.type === "request") card?.retryControls();
      if (event.type === "tool-start") card?.linger();
      if (card || hasSubstance(this.turn) && !this.isTask) this.open();
    }
    /**
     * Ends the turn, with `last` as its last event. May be called again for a reply that comes later still.
     * Rejects if Feishu took the reply in no form. Resolves early if Feishu stalls: the delivery queue goes on.
     */
    close(outcome, last) {
      const { context, publisher } = this;
      this.isClosed = true;
      const newest = last?.type === "answer" || last?.type === "error" ? maskReply(last.text, context.credentials) : "";
      const added = repeatsAnswer(this.closedWith, newest) ? "" : newest;
      const chars = newest.length + replyText(this.state).length;
      const owed = Number(newest !== "" || hasReply(this.state));
      this.owedReplies += owed;
      this.closedWith.push(newest);
      if (last) this.queuedEvents.push(last);
      const eventsSoFar = [...this.queuedEvents];
      const delivery = publisher.owe(() => this.owedAfter(eventsSoFar, outcome, newest), added);
      const task = async () => {
        try {
          this.queuedEvents = this.queuedEvents.filter((event) => !eventsSoFar.includes(event));
          if (publisher.custody.isTransferred) return await context.outbox.sendText(added);
          if (last) this.step(last);
          await context.images.upload(finalAnswer(this.turn));
          this.step({ type: "end", outcome: outcome(this.turn) });
          if (this.isWorthACard(this.turn)) await publisher.publish(this.ending(this.turn, newest));
          else await publisher.withdraw();
        } catch (error) {
          if (error instanceof Undelivered || error instanceof Transferred || newest === "") throw error;
          context.journal.fault(error);
          await context.outbox.sendText(newest);
          await this.giveWayTo(newest);
        } finally {
          if (!delivery.isTransferred) this.owedReplies -= owed;
        }
      };
      const closed2 = context.queue.enqueue(task, chars, delivery);
      this.closing = closed2.catch(() => void 0);
      return closed2;
    }
    /** Resolves once every close that was asked for is over, or has stalled. */
    async settled() {
      await this.closing;
    }
    holdMedia(media) {
      this.heldMedia.push(...this.attachments.owe(media, { kind: "final" }));
    }
    /** Sends the media that is held, unless it must wait for the close. */
    async sendMedia(info, { force = false } = {}) {
      if (this.heldMedia.length === 0 || this.holdsMediaBack && !force) return;
      await this.sendAttachments(this.heldMedia.splice(0), info);
    }
    /** Has the plugin send a reply, less the images that the card shows. */
    handOn(payload, info) {
      return this.sendAttachments(this.attachments.owe(payload, info), info);
    }
    /** OpenClaw has nothing more to deliver. Notifies the chat where that is due, and logs the turn. Never rejects. */
    signOff(askers) {
      const { queue, journal } = this.context;
      return queue.enqueue(async () => {
        await this.notify(askers).catch((error) => this.noteFault(error));
        journal.report();
      });
    }
    /** Our own code has failed, and the plugin has sent `reply`. Never rejects. */
    abandon(reply) {
      this.isClosed = true;
      return this.context.queue.enqueue(() => this.giveWayTo(reply));
    }
    get hasDraft() {
      return this.unread?.type === "draft" || hasDraft(this.state);
    }
    readSnapshot() {
      const event = this.unread;
      this.unread = void 0;
      if (event) this.step(event.type === "draft" ? { ...event, text: this.context.clean(event.text) } : event);
    }
    /** Once the first page or the note is full, more of the same text changes nothing on the card. */
    growsOutOfSight(event) {
      const { laidOut, state } = this;
      if (event.type === "commentary") return overflowsNote(state, event);
      if (laidOut?.turn !== state || !laidOut.layout.isFull) return false;
      return hasDraft(state) && !state.drafts.isStale && event.text.length >= state.drafts.latest.length;
    }
    step(event) {
      this.state = advance(this.turn, event, now());
    }
    layout() {
      const { turn } = this;
      if (this.laidOut?.turn !== turn) {
        this.laidOut = { turn, layout: this.layOut(turn) };
      }
      return this.laidOut.layout;
    }
    layOut(turn) {
      return layOut(turn, { ...this.context.look, note: this.context.note(), plain: this.isPlain });
    }
    /** At the `economy` pace an answer is not shown half-written. */
    paced(layout) {
      const { card } = layout;
      if (this.context.pace === "live" || !card.streaming) return layout;
      if (this.state.activity !== "writing") this.stillContent = card.content;
      return { ...layout, card: { ...card, content: this.stillContent } };
    }
    bare() {
      const outcome = this.state.outcome ?? "done";
      return layOut({ ...withoutReply(this.state), outcome }, this.context.look).card;
    }
    /** How a turn ended is worth keeping a card for, but not opening one: the chat may be muted. */
    isWorthACard(turn) {
      const endedEarly = turn.outcome !== "done" && turn.outcome !== "working";
      return this.isTask || hasSubstance(turn) || this.publisher.card !== void 0 && endedEarly;
    }
    ending(turn, newest) {
      const shown = replyText(turn, this.context.look.pageChars);
      const reply = hasReply(turn) ? shown : "";
      const notice = {
        startedAt: this.startedAt ??= Date.now() - (now() - turn.startedAt),
        hasFailed: turn.outcome === "failed"
      };
      return {
        shown,
        reply,
        newest,
        isPause: turn.outcome === "working",
        notice: this.mayNotify(turn) ? notice : void 0
      };
    }
    /** What a close will have to do, foreseen while its task still waits. */
    owedAfter(events, outcome, newest) {
      const queued = events.filter((event) => this.queuedEvents.includes(event));
      const before = queued.reduce((turn2, event) => advance(turn2, event, now()), this.turn);
      const turn = advance(before, { type: "end", outcome: outcome(before) }, now());
      if (!this.isWorthACard(turn)) return this.publisher.owedRecall();
      return [owedReply(this.layOut(turn), this.ending(turn, newest))];
    }
    sendAttachments(attachments, info) {
      this.publisher.hasSentMore ||= this.isClosed;
      return this.attachments.send(attachments, info);
    }
    async giveWayTo(reply) {
      const holdsAnswer = repliesOf(this.state).some((answer) => answer !== reply);
      await this.publisher.abandon(reply, holdsAnswer).catch((error) => this.noteFault(error));
    }
    noteFault(error) {
      if (!(error instanceof Transferred)) this.context.journal.fault(error);
    }
    /** Whoever stops a turn is looking at it, and OpenClaw itself delivers what a background task has found. */
    mayNotify({ outcome }) {
      return !this.hasSignedOff && !this.isTask && outcome !== "working" && outcome !== "stopped";
    }
    async notify(joined) {
      const { card, custody, published, hasSentMore, hasExplained } = this.publisher;
      const { outcome, startedAt } = this.state;
      const hasNews = published !== "" || hasExplained;
      if (!this.mayNotify(this.state) || !hasNews || !card?.isInChat || custody.isTransferred) return;
      this.hasSignedOff = true;
      await sendNotice(this.context, {
        hasFailed: outcome === "failed" || hasExplained,
        elapsedMs: now() - startedAt,
        content: published === "" ? "" : this.layout().card.content,
        sentWith: card.sentWith?.content ?? "",
        hasSentMore,
        joined
      });
    }
  };

  // card/session/job.ts
  var TICK_MS = 55e3;
  var Job = class _Job {
    /** While a background task has a `parent`, it is a row of that job's card, and has none of its own. */
    constructor(context, tracker, parent) {
      this.context = context;
      this.tracker = tracker;
      this.parent = parent;
      this.state = startJob(now(), context.task ? void 0 : "dispatcher");
      if (context.look.asker) this.askers.add(context.look.asker);
      this.signals = new TurnSignals(context.hostSignals);
      this.card = new TurnCard(
        context,
        startTurn(now(), context.secrets, context.credentials),
        Boolean(context.task)
      );
    }
    context;
    tracker;
    parent;
    card;
    state;
    /** The latest run. */
    run;
    signals;
    approvals = new JobApprovals(this);
    questions = new JobQuestions(this);
    /** Whoever sent its message, and whoever OpenClaw has steered into it since. */
    askers = /* @__PURE__ */ new Set();
    /** Whether it has a run or a card. Until then its message may be a command, which is the plugin's business. */
    hasBegun = false;
    /** The card closed while the run may go on. Its next sign of life opens another. */
    mayResume = false;
    timer;
    /** The background tasks that are rows of this job's card. */
    tasks = /* @__PURE__ */ new Set();
    update(event) {
      this.state = advanceJob(this.state, event, now());
      if (event.type === "activity") return;
      const { phase } = this.state;
      const standby = phase === "queued" || phase === "handed-over" ? phase : void 0;
      if (standby !== this.card.turn.standby) this.card.apply({ type: "standby", standby });
      if (phase === "ended") this.approvals.close();
      this.tracker.track(this);
      this.schedule();
    }
    openCard() {
      this.hasBegun = true;
      this.card.open();
    }
    /** The job whose card the chat sees. */
    get shownOn() {
      return this.parent?.shownOn ?? this;
    }
    showRequest(request) {
      this.card.apply({ type: "request", request });
      this.parent?.showRequest(request);
      if (this.state.phase !== "ended") this.tracker.track(this);
    }
    /** A card in another chat, which shows one of this job's requests and nothing else. */
    openCopy(context, request) {
      const copy = new _Job(context, this.tracker);
      copy.update({ type: "run-start" });
      copy.showRequest(request);
      copy.openCard();
      return copy;
    }
    /** Ends a job that no run will end. Never rejects. */
    finish() {
      this.update({ type: "run-end", result: "done" });
      return this.settle();
    }
    /** A run that reports through callbacks has started, or started again. */
    startRun(id) {
      this.run ??= new Run(this.output, this.context.chatIds, this.signals);
      this.run.id = id ?? this.run.id;
      this.hasBegun = true;
      this.update({ type: "run-start" });
    }
    /** OpenClaw has started the agent again, to hear from these tasks. */
    resumeRun(id, tasks) {
      this.followOnBus(id, { type: "run-resume", tasks });
      void this.guard(async () => {
        if (await this.context.isMuted()) await this.endWithTasks();
      });
    }
    progress(event) {
      if (this.mayResume) {
        this.reopen();
        this.update({ type: "run-start" });
      }
      this.update({ type: "activity" });
      this.show(event);
    }
    /** Closes the card on a reply that OpenClaw has delivered. Rejects if it could not be sent. */
    async conclude(last) {
      if (this.mayResume) this.reopen();
      this.update({ type: "reply", reply: last.type === "answer" ? "answer" : "other", isLast: true });
      await this.close(last);
    }
    /** OpenClaw is through with the message. Never rejects. */
    release(owner) {
      return this.guard(async () => {
        if (this.state.owner !== owner) return;
        this.update({ type: "released", owner });
        const isAnswered = repliesOf(this.card.turn).length > 0 && this.state.replyRoute === "dispatcher";
        if (isAnswered || patienceMs(this.state, this.card.turn) === 0) await this.settle();
      });
    }
    /** Waits no longer for the latest run: hands over to the background tasks, or ends. Never rejects. */
    settle() {
      return this.guard(async () => {
        this.update({ type: "settle" });
        if (this.state.phase !== "ended" || !this.hasBegun) return;
        this.mayResume ||= !this.card.isClosed && this.isCutShort;
        if (this.parent) return this.endAsRow(this.parent);
        if (this.card.isClosed) return this.card.settled().then(() => this.signOff());
        await this.close(this.state.replyRoute === "dispatcher" ? void 0 : { type: "sent-elsewhere" });
      });
    }
    /** Notifies the chat and logs the calls, if the job is over. Never rejects. */
    async signOff() {
      if (this.hasBegun && this.card.isClosed && !this.state.owner) await this.card.signOff([...this.askers]);
    }
    output = {
      update: (event) => this.update(event),
      progress: (event) => this.progress(event),
      show: (event) => this.show(event),
      isShown: (id) => this.card.turn.recentIds.includes(id),
      spawn: (child, missed) => this.addTask(child, missed),
      call: (event) => [this.approvals, this.questions].forEach((each) => each.onCall(event)),
      approval: (report2) => void this.guard(() => this.approvals.onReport(report2))
    };
    /** The run has not reported its end. A draft stays where it is, to be finished there. */
    get isCutShort() {
      const { result, reply } = this.state;
      return !result && !reply && answerParts(this.card.turn).join("") === "";
    }
    show(event) {
      this.card.apply(event);
      if (event.type === "tool-start" || event.type === "tool-end") this.parent?.showRow(this);
    }
    followOnBus(id, start) {
      this.run = new Run(this.output, this.context.chatIds);
      this.run.id = id;
      this.hasBegun = true;
      this.update(start);
      return this.run;
    }
    addTask(child, missed) {
      const task = new _Job(this.context.forTask(child), this.tracker, this);
      this.tasks.add(task);
      const run = task.followOnBus(child.runId, { type: "run-start" });
      this.update({ type: "task-start", id: child.runId });
      this.showRow(task);
      for (const event of missed) run.onBusEvent(event);
    }
    showRow({ context, card: { turn }, state }) {
      if (!context.task) return;
      const call2 = callsOf(turn).findLast(({ endedAt }) => endedAt === void 0);
      const outcome = state.phase === "ended" ? outcomeOf(state, turn) : void 0;
      const task = {
        id: context.task.id,
        name: context.task.name,
        outcome,
        call: call2 && { name: call2.name, target: call2.target }
      };
      this.card.apply({ type: "task", task });
    }
    endAsRow(parent) {
      this.releaseTasks();
      parent.tasks.delete(this);
      parent.showRow(this);
      if (this.context.task) parent.update({ type: "task-end", id: this.context.task.id });
    }
    /** A task that outlives this job's card gets one of its own. */
    releaseTasks() {
      for (const task of [...this.tasks]) {
        if (task.state.result && !awaitsTasks(task.state)) {
          void task.settle();
        } else {
          task.parent = void 0;
          task.openCard();
        }
      }
      this.tasks.clear();
    }
    /** No task gets a card of its own. */
    async endWithTasks() {
      await Promise.all([...this.tasks].map((task) => task.endWithTasks()));
      await this.settle();
    }
    reopen() {
      this.mayResume = false;
      this.card = new TurnCard(this.context, resumeTurn(this.card.turn, now()));
    }
    async close(last) {
      this.releaseTasks();
      try {
        await this.card.close((turn) => outcomeOf(this.state, turn), last);
      } finally {
        void this.signOff();
      }
    }
    /** A card shows its clock from the first call on, while the agent is at work. */
    clockAgeMs() {
      const { callCount, clock, requests } = this.card.turn;
      return callCount > 0 && this.state.phase === "working" && pendingOf(requests).length === 0 ? now() - clock : 0;
    }
    patienceLeftMs() {
      return this.state.activeAt + patienceMs(this.state, this.card.turn) - now();
    }
    schedule() {
      clearTimeout(this.timer);
      if (this.state.phase === "ended") return;
      const [leftMs, tickMs] = [this.patienceLeftMs(), TICK_MS - this.clockAgeMs()];
      this.timer = setTimeout(() => void this.guard(() => this.wake()), Math.max(0, Math.min(leftMs, tickMs)));
      if (leftMs > tickMs) this.timer.unref();
    }
    async wake() {
      if (this.state.phase === "handed-over" && this.tracker.holdsBackResume(this))
        this.update({ type: "activity" });
      if (this.patienceLeftMs() <= 0) return this.settle();
      if (this.clockAgeMs() >= TICK_MS) this.card.apply({ type: "tick" });
      this.schedule();
    }
    /** An unhandled rejection would end the whole gateway. */
    async guard(step2) {
      try {
        await step2();
      } catch (error) {
        if (!(error instanceof Undelivered)) this.context.journal.fault(error);
      }
    }
  };

  // card/session/jobs.ts
  var REPORT_RUN = "announce:";
  var isIn = ({ context }, to) => context.accountId === to.accountId && context.chatIds.includes(to.id) && (to.threadId === void 0 || to.threadId === context.threadId);
  var JobRegistry = class {
    onChange;
    jobs = /* @__PURE__ */ new Set();
    /** For a job that is starting: the run that its session began last. */
    latestRuns = /* @__PURE__ */ new WeakMap();
    /** The runs under way in the sessions that have a job, whichever channel they belong to. */
    liveRuns = /* @__PURE__ */ new Map();
    outbound = new Outbound(this);
    bus;
    unsubscribe;
    create(context, runtime) {
      this.bus = runtime.events;
      this.outbound.intercept(runtime).catch((error) => context.journal.fault(error));
      return new Job(context, this);
    }
    track(job) {
      if (job.state.phase === "ended") this.jobs.delete(job);
      else this.jobs.add(job);
      if (this.jobs.size > 0) {
        this.unsubscribe ??= this.bus?.onAgentEvent?.((event) => this.onBusEvent(event));
      } else {
        this.unsubscribe?.();
        this.unsubscribe = void 0;
        this.liveRuns.clear();
      }
      this.onChange?.();
    }
    find(test) {
      return [...this.jobs].find(test);
    }
    /** The job that is at work in the same chat and session, into which OpenClaw may steer this one's message. */
    runningBeside(job) {
      const { sessionKey, chatId } = job.context;
      return this.inSession(sessionKey).find(
        (other) => other !== job && other.context.chatId === chatId && other.state.phase === "working"
      );
    }
    /** `reply` is OpenClaw's to this person's `/approve`. Returns the jobs that now show the decision. */
    recordDecision(reply, person) {
      const accepted = readAcceptance(reply);
      if (!accepted) return [];
      const showing = [];
      for (const job of this.jobs)
        if (job.approvals.decided(accepted.id, accepted.decision, person)) showing.push(job);
      return showing;
    }
    /** Whether another job holds this one's session, which runs one thing at a time. */
    isSessionBusy(job) {
      const holds = ({ state }) => isRunning2(state) || state.phase === "finishing" && state.owner;
      return this.inSession(job.context.sessionKey).some((other) => other !== job && holds(other));
    }
    /** OpenClaw waits for the session to be free, and for every background task that any of its jobs has started. */
    holdsBackResume({ context: { sessionKey } }) {
      const runs = [...this.liveRuns.values()].filter(({ startedAt }) => now() - startedAt < ABANDON_MS);
      return runs.some((run) => run.sessionKey === sessionKey) || [...this.jobs].some(({ context, state }) => context.task?.requester === sessionKey && isRunning2(state));
    }
    /**
     * Whose run a callback is about once the dispatch of `own` is idle. OpenClaw then lends its callbacks to any queued
     * message, of any channel. Where it merges several into one run, the last of them gets the card.
     */
    afterDispatch(own, startedRunId) {
      const hasItsTurn = ({ state }) => state.owner === "queue" && state.phase !== "queued";
      const admitted = this.inSession(own.context.sessionKey).findLast(hasItsTurn);
      if (admitted || !own.run || own.state.replyRoute !== "dispatcher" || own.state.result) return admitted;
      if (startedRunId === void 0 || startedRunId === own.run.id) return own;
      own.update({ type: "run-end", result: "done" });
      return void 0;
    }
    /** For a host that does not tell a run's id to its reply. */
    latestRunOf(job) {
      return this.latestRuns.get(job);
    }
    expectsReply() {
      return [...this.jobs].some(({ state }) => awaitsOutboundReply(state));
    }
    /** Such a message names no run. So it is taken only in the moments after one, and only where no other job could be meant. */
    takeReply(to, payload) {
      const [job, another] = [...this.jobs].filter((job2) => awaitsOutboundReply(job2.state) && isIn(job2, to));
      if (!job || another) return void 0;
      return deliverReply(job, payload, { kind: "final" }).then(
        () => job.card.messageId ?? crypto.randomUUID()
      );
    }
    async takeQuestion(to) {
      const job = this.find((each) => each.questions.isAboutToAsk && isIn(each, to));
      return await job?.questions.ask() ? job?.card.messageId ?? crypto.randomUUID() : void 0;
    }
    inSession(sessionKey) {
      return sessionKey === void 0 ? [] : [...this.jobs].filter(({ context }) => context.sessionKey === sessionKey);
    }
    onBusEvent(event) {
      const { runId = "", sessionKey, stream, data } = event;
      const change2 = stream === "lifecycle" ? readLifecycle(fields(data))?.type : void 0;
      const inSession = change2 === "run-start" ? this.inSession(sessionKey) : [];
      if (change2 === "run-end") this.liveRuns.delete(runId);
      if (sessionKey && inSession.length > 0) this.liveRuns.set(runId, { sessionKey, startedAt: now() });
      for (const job of [...this.jobs]) {
        try {
          if (inSession.includes(job) && runId !== job.run?.id) this.onSessionRun(job, runId, inSession);
          job.run?.onBusEvent(event);
        } catch (error) {
          job.context.journal.fault(error);
        }
      }
    }
    onSessionRun(job, runId, inSession) {
      const { phase, owner } = job.state;
      const reportingTo = ({ state }) => state.tasks.map(({ id }) => id).filter((id) => runId.includes(id));
      const isOnlyOne = inSession.every((other) => other === job === reportingTo(other).length > 0);
      if (isOnlyOne && awaitsTasks(job.state)) return job.resumeRun(runId, reportingTo(job));
      if (phase !== "starting" || runId.startsWith(REPORT_RUN)) return;
      if (owner === "queue") job.startRun(runId);
      else this.latestRuns.set(job, runId);
    }
  };

  // card/contract/sample-button.ts
  var ACTION2 = "feishu-patch.sample";
  var SampleButton = object({
    a: literal(ACTION2),
    m: object({ to: string(), language: CardSettings.entries.language })
  });

  // card/session/sample-click.ts
  var ANSWER = {
    zh: "✅ 按钮可用：机器人收到了你的点击。",
    en: "✅ Buttons work: your click reached the bot."
  };
  var DOUBLE_CLICK_MS2 = 3e3;
  var Click = object({
    cfg: custom((cfg) => cfg !== void 0),
    accountId: string(),
    event: object({ operator: object({ open_id: string() }), action: object({ value: SampleButton }) })
  });
  var SampleClicks = class {
    constructor(store, channels) {
      this.store = store;
      this.channels = channels;
    }
    store;
    channels;
    last;
    /** Undefined if the click is left to the plugin. The promise never rejects. */
    take(params) {
      if (!is(Click, params) || this.store.isDismissed()) return void 0;
      const { cfg, accountId, event } = params;
      const recipient = event.action.value.m;
      if (event.operator.open_id !== recipient.to || this.isRepeat(recipient)) return Promise.resolve();
      this.store.recordSampleClick(accountId);
      return this.answer(cfg, accountId, recipient);
    }
    isRepeat({ to }) {
      const at = now();
      if (this.last?.to === to && at - this.last.at < DOUBLE_CLICK_MS2) return true;
      this.last = { to, at };
      return false;
    }
    async answer(cfg, accountId, { to, language }) {
      const journal = this.channels.backgroundJournal(accountId, "task");
      try {
        const api = this.channels.apiFor(cfg, accountId, journal);
        const chat = new Chat(api, { to, chatId: to, allowTopLevelReplyFallback: false }, "open_id");
        const sent = await chat.send("text", { text: ANSWER[language] }, crypto.randomUUID());
        if (!sent.ok) journal.mention("a click on the sample could not be answered", sent);
      } catch (error) {
        journal.fault(error);
      }
      journal.report();
    }
  };

  // card/session/undecided.ts
  var OURS_ALONE = ["onToolStart"];
  var Undecided = class {
    /** `verdict` never rejects. */
    constructor(ours, stock, verdict, onFault) {
      this.ours = ours;
      this.stock = stock;
      this.onFault = onFault;
      void verdict.then((isOurs) => {
        this.isOurs = isOurs;
        for (const call2 of this.held.splice(0)) call2();
      });
    }
    ours;
    stock;
    onFault;
    isOurs;
    held = [];
    options(stock) {
      const options = this.ours.options(stock);
      const theirs = Object.entries(stock.replyOptions).filter(([name]) => !OURS_ALONE.includes(name));
      return {
        ...options,
        ...this.switched(options, Object.fromEntries(theirs)),
        queuedDeliveryCorrelations: queueCorrelations((signal) => this.onQueue(signal))
      };
    }
    onQueue(signal) {
      void this.decided((isOurs) => isOurs && this.ours.onQueue?.(signal));
    }
    hooks() {
      const { deliver, ...others } = this.ours.hooks();
      return {
        ...this.switched(others, this.stock),
        deliver: (payload, info) => this.decided((isOurs) => (isOurs ? deliver : this.stock.deliver)(payload, info))
      };
    }
    ensureVisible(warn) {
      return this.decided((isOurs) => isOurs ? this.ours.ensureVisible(warn) : warn());
    }
    /** The core does not wait for every callback, so none of these may reject. */
    switched(ours, theirs) {
      const names = Object.keys(ours).filter((name) => typeof fields(ours)[name] === "function");
      const either = (name) => (...args) => this.decided((isOurs) => {
        const callback = fields(isOurs ? ours : theirs)[name];
        return typeof callback === "function" ? Reflect.apply(callback, void 0, args) : false;
      }).catch(this.onFault);
      return Object.fromEntries(names.map((name) => [name, either(name)]));
    }
    /** Once there is a verdict, `call` runs before this returns. */
    decided(call2) {
      const now2 = async () => await call2(this.isOurs === true);
      return this.isOurs === void 0 ? new Promise((resolve) => this.held.push(() => resolve(now2()))) : now2();
    }
  };

  // card/session/wrap.ts
  function withoutCards(cfg) {
    const feishu = cfg.channels?.feishu ?? {};
    const accounts = Object.entries(feishu.accounts ?? {}).map(
      ([id, account]) => [id, { ...account, renderMode: "raw" }]
    );
    const raw7 = {
      ...feishu,
      renderMode: "raw",
      ...feishu.accounts && { accounts: Object.fromEntries(accounts) }
    };
    return { ...cfg, channels: { ...cfg.channels, feishu: raw7 } };
  }
  var Wrapper = class {
    /** `sdk` is filled in as its modules load. */
    constructor(seam, sdk, loadFileSdk = () => Promise.resolve({})) {
      this.seam = seam;
      this.sdk = sdk;
      this.shape = shapeOf(seam.createFeishuReplyDispatcher, seam.getFeishuRuntime);
      this.store = new Store(() => seam.getFeishuRuntime().state.resolveStateDir(process.env));
      const plainReply = (params) => this.plainReply(params);
      const channels = new ChatChannels(seam, this.store, { sdk, plainReply });
      this.inbound = new Inbound(seam, this.jobs, new SampleClicks(this.store, channels));
      const signals = new HostSignals((missing) => this.store.recordMissing(missing));
      this.gateway = { seam, sdk, channels, signals, loadFileSdk, plainReply };
    }
    seam;
    sdk;
    store;
    inbound;
    shape;
    gateway;
    jobs = new JobRegistry();
    /** The modules of `sdk` have loaded, or cannot. */
    loaded() {
      this.store.recordLoad();
      this.gateway.channels.recover();
    }
    /** Takes the place of `createFeishuReplyDispatcher`. */
    create = (params) => {
      try {
        return this.shape.build(
          params,
          (stock) => this.inbound.clickReplies(stock) ?? this.engage(params, stock)
        );
      } catch (error) {
        params.runtime.error?.(`feishu-patch: this turn is left to the plugin (${describeFault(error)})`);
        return this.seam.createFeishuReplyDispatcher(params);
      }
    };
    engage(params, stock) {
      const { seam, sdk, shape, store, inbound, jobs } = this;
      const account = seam.resolveFeishuRuntimeAccount({ cfg: params.cfg, accountId: params.accountId });
      const settings = store.settings();
      const askGate = () => admit({
        params,
        stock,
        sdk,
        isDismissed: store.isDismissed(),
        checksHooks: shape.checksHooks,
        renderMode: account.config?.renderMode
      });
      const verdict = askGate();
      if (!(verdict instanceof Promise) && verdict.reason)
        return void store.recordSkip(account.accountId, verdict.reason);
      const inScope = process.getBuiltinModule("node:async_hooks").AsyncLocalStorage.snapshot();
      const { incoming } = inbound;
      const takesClicks = incoming && inbound.takesClicks && !incoming.message.isBroadcast;
      const request = {
        params,
        account,
        settings,
        asker: incoming?.sender,
        stock,
        plain: this.plainReply(params),
        place: takesClicks ? placeOfReplies(incoming.message, params) : void 0,
        isOneOfSeveral: false
      };
      const createJob = (participant) => {
        const own = participant ? this.requestTo(participant, request) : request;
        return jobs.create(createContext(this.gateway, own), seam.getFeishuRuntime());
      };
      const dispatch = new Dispatch({
        stock,
        plain: request.plain,
        jobs,
        incoming,
        participant: () => sdk.getGroupThreadDeliverySession?.(),
        createJob: (participant) => inScope(createJob, participant)
      });
      const follow = (known) => {
        if (known.reason) store.recordSkip(account.accountId, known.reason);
        else dispatch.admit(known);
        if (incoming && !known.reason) incoming.dispatch = dispatch;
        return !known.reason;
      };
      const gate = verdict instanceof Promise ? verdict.then(follow) : void follow(verdict);
      const interceptor = gate ? new Undecided(dispatch, stock, gate, (error) => dispatch.onFault(error)) : dispatch;
      const askGateAgain = async () => {
        if (incoming?.dispatch && (await askGate()).reason) await dispatch.withdraw();
      };
      if (incoming) Object.assign(incoming, { interceptor, gate, askGateAgain });
      return interceptor;
    }
    /** With a dispatcher of its own, since the plugin's keeps one model's name and drops a reply that repeats another. */
    requestTo(participant, request) {
      const identity = this.seam.resolveAgentOutboundIdentity?.(request.params.cfg, participant.agentId);
      const params = { ...request.params, ...participant, identity };
      const plain2 = this.plainReply(params);
      return { ...request, params, stock: plain2, plain: plain2, place: void 0, isOneOfSeveral: true };
    }
    plainReply(params) {
      return this.shape.read({ ...params, cfg: withoutCards(params.cfg) });
    }
  };

  // card/entry.ts
  var SDK_MODULES = [
    "openclaw/plugin-sdk/plugin-runtime",
    "openclaw/plugin-sdk/session-store-runtime",
    "openclaw/plugin-sdk/channel-inbound",
    "openclaw/plugin-sdk/command-auth-native"
  ];
  var FILE_SDK_MODULES = [
    "openclaw/plugin-sdk/sandbox",
    "openclaw/plugin-sdk/channel-policy",
    "openclaw/plugin-sdk/agent-workspace-runtime"
  ];
  async function importInto(sdk, modules) {
    await Promise.allSettled(modules.map(async (name) => Object.assign(sdk, await import(name))));
    return sdk;
  }
  function optional2(read) {
    try {
      return read();
    } catch {
      return void 0;
    }
  }
  try {
    const sdk = {};
    const wrapper = new Wrapper(
      {
        createFeishuReplyDispatcher,
        getFeishuRuntime,
        resolveFeishuRuntimeAccount,
        createFeishuClient,
        resolveReceiveIdType,
        resolveCardHeader: optional2(() => resolveCardHeader),
        resolveFeishuCardTemplate: optional2(() => resolveFeishuCardTemplate),
        resolveCardNote: optional2(() => resolveCardNote),
        resolveAgentOutboundIdentity: optional2(() => resolveAgentOutboundIdentity),
        stripReasoningTagsFromText: optional2(() => stripReasoningTagsFromText),
        sendMediaFeishu: optional2(() => sendMediaFeishu),
        isAbortRequestText: optional2(() => isAbortRequestText),
        Lark: optional2(() => Lark)
      },
      sdk,
      () => importInto({}, FILE_SDK_MODULES)
    );
    createFeishuReplyDispatcher = wrapper.create;
    const { inbound } = wrapper;
    const openQueue = (accountId) => optional2(() => getFeishuRuntime().state.openChannelIngressQueue?.({ accountId }));
    optional2(() => handleFeishuMessage = inbound.messages(handleFeishuMessage));
    optional2(() => handleFeishuCardAction = inbound.clicks(handleFeishuCardAction));
    optional2(() => createSequentialQueue = inbound.pluginQueue.wrap(createSequentialQueue));
    optional2(() => inspectFeishuIngressEnvelope = inbound.lanes.inspector(inspectFeishuIngressEnvelope));
    optional2(() => createFeishuDurableIngress = inbound.lanes.ingress(createFeishuDurableIngress, openQueue));
    void importInto(sdk, SDK_MODULES).then(() => wrapper.loaded());
  } catch (error) {
    console.error(`feishu-patch: not loaded, the plugin runs unpatched (${describeFault(error)})`);
  }
})();
// Feishu Patch Manager includes the following software.
//
// --------------------------------------------------------------------------------
//
// @exodus/bytes 1.16.0 (MIT)
//
// MIT License
//
// Copyright (c) 2024-2025 Exodus Movement
//
// Permission is hereby granted, free of charge, to any person obtaining a copy
// of this software and associated documentation files (the "Software"), to deal
// in the Software without restriction, including without limitation the rights
// to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
// copies of the Software, and to permit persons to whom the Software is
// furnished to do so, subject to the following conditions:
//
// The above copyright notice and this permission notice shall be included in all
// copies or substantial portions of the Software.
//
// THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR
// IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY,
// FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE
// AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER
// LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM,
// OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE
// SOFTWARE.
//
// --------------------------------------------------------------------------------
//
// markdown-it 14.3.4 (MIT)
//
// Copyright (c) 2014 Vitaly Puzrin, Alex Kocharin.
//
// Permission is hereby granted, free of charge, to any person
// obtaining a copy of this software and associated documentation
// files (the "Software"), to deal in the Software without
// restriction, including without limitation the rights to use,
// copy, modify, merge, publish, distribute, sublicense, and/or sell
// copies of the Software, and to permit persons to whom the
// Software is furnished to do so, subject to the following
// conditions:
//
// The above copyright notice and this permission notice shall be
// included in all copies or substantial portions of the Software.
//
// THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND,
// EXPRESS OR IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES
// OF MERCHANTABILITY, FITNESS FOR A PARTICULAR PURPOSE AND
// NONINFRINGEMENT. IN NO EVENT SHALL THE AUTHORS OR COPYRIGHT
// HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER LIABILITY,
// WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING
// FROM, OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR
// OTHER DEALINGS IN THE SOFTWARE.
//
// --------------------------------------------------------------------------------
//
// uc.micro 2.1.0 (MIT)
//
// Copyright Mathias Bynens <https://mathiasbynens.be/>
//
// Permission is hereby granted, free of charge, to any person obtaining
// a copy of this software and associated documentation files (the
// "Software"), to deal in the Software without restriction, including
// without limitation the rights to use, copy, modify, merge, publish,
// distribute, sublicense, and/or sell copies of the Software, and to
// permit persons to whom the Software is furnished to do so, subject to
// the following conditions:
//
// The above copyright notice and this permission notice shall be
// included in all copies or substantial portions of the Software.
//
// THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND,
// EXPRESS OR IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF
// MERCHANTABILITY, FITNESS FOR A PARTICULAR PURPOSE AND
// NONINFRINGEMENT. IN NO EVENT SHALL THE AUTHORS OR COPYRIGHT HOLDERS BE
// LIABLE FOR ANY CLAIM, DAMAGES OR OTHER LIABILITY, WHETHER IN AN ACTION
// OF CONTRACT, TORT OR OTHERWISE, ARISING FROM, OUT OF OR IN CONNECTION
// WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE SOFTWARE.
//
// --------------------------------------------------------------------------------
//
// valibot 1.6.0 (MIT)
//
// MIT License
//
// Copyright (c) Fabian Hiller
//
// Permission is hereby granted, free of charge, to any person obtaining a copy of this software and associated documentation files (the "Software"), to deal in the Software without restriction, including without limitation the rights to use, copy, modify, merge, publish, distribute, sublicense, and/or sell copies of the Software, and to permit persons to whom the Software is furnished to do so, subject to the following conditions:
//
// The above copyright notice and this permission notice shall be included in all copies or substantial portions of the Software.
//
// THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY, FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM, OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE SOFTWARE.
