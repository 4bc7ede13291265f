"use strict";
(() => {
  // card/feishu/journal.ts
  var PAUSE_MS = 3e5;
  var CAUSES = {
    99991403: "the monthly API quota is used up",
    99991672: "the app lacks the scope cardkit:card:write"
  };
  var describeFault = (error) => error instanceof Error ? `${error.name} ${/^\s+(at .*)$/m.exec(error.stack ?? "")?.[1] ?? ""}` : typeof error;
  var Journal = class {
    constructor(account, sinks) {
      this.account = account;
      this.sinks = sinks;
    }
    account;
    sinks;
    calls = { card: 0, message: 0, reaction: 0 };
    refusedCode;
    said = /* @__PURE__ */ new Set();
    count(url) {
      if (url.includes("/cardkit/")) this.calls.card++;
      else if (url.includes("/reactions")) this.calls.reaction++;
      else if (url.includes("/im/")) this.calls.message++;
    }
    /** Feishu's refusal made us give something up. `consequence` says what. */
    refused(consequence, { trouble, code }) {
      if (trouble !== "transient") this.refusedCode = code;
      if (trouble === "denied" || trouble === "quota") {
        this.account.pausedUntil = Date.now() + PAUSE_MS;
        if (this.account.loggedCode === code) return;
        this.account.loggedCode = code;
      }
      const cause = CAUSES[code] ? `: ${CAUSES[code]}` : "";
      this.once(consequence, code === 0 ? "no response from Feishu" : `code ${code}${cause}`);
    }
    /** Our own code threw. */
    fault(error) {
      this.once("internal error, the reply is not affected", describeFault(error));
    }
    /** Logs the calls made since the last report, if there were any. */
    report() {
      const { card, message, reaction } = this.calls;
      const total = card + message + reaction;
      if (total === 0) return;
      this.say("log", `turn api calls: total=${total} card=${card} message=${message} reaction=${reaction}`);
      this.sinks.recordTurn(this.account.id, total, this.refusedCode);
      if (this.refusedCode === void 0) this.account.loggedCode = void 0;
      this.calls = { card: 0, message: 0, reaction: 0 };
    }
    once(what, why) {
      if (!this.said.has(what)) this.say("error", `${what} (${why})`);
      this.said.add(what);
    }
    say(level, line2) {
      try {
        this.sinks[level]?.(`feishu[${this.account.id}]: feishu-patch: ${line2}`);
      } catch {
      }
    }
  };

  // card/feishu/refusals.ts
  var CODES = [
    ["quota", [99991403]],
    ["token", [99991663, 99991664, 99991665]],
    ["denied", [99991401, 99991661, 99991662, 99991671, 99991672]],
    ["expired", [200850, 200510, 300309]],
    ["gone", [200740, 200750, 300311]],
    ["no-target", [99992354, 230011, 230110, 231003]],
    // Rate limits; internal errors; a click in progress; a sequence or uuid used up by an earlier try.
    ["transient", [99991400, 230020, 11232, 11233, 11247]],
    ["transient", [1663, 2200, 3e5, 300120, 300308, 230049, 200810, 200770, 300317]]
  ];
  var INNER = [
    ["markup", /\b(?:100290|200570)\b/],
    ["duplicate", /\b300301\b|duplicate/i],
    ["transient", /card action is lock/i]
  ];
  function diagnose(code, message = "", status = 200) {
    if (code === void 0) return status >= 400 && status < 500 && !isBusy(status) ? "rejected" : "transient";
    return CODES.find(([, codes]) => codes.includes(code))?.[0] ?? INNER.find(([, pattern2]) => pattern2.test(`${code} ${message}`))?.[0] ?? (isBusy(status) ? "transient" : "rejected");
  }
  var isBusy = (status) => status === 408 || status === 429 || status >= 500;
  var isRefusal = (trouble) => trouble === "markup" || trouble === "rejected";
  var MAX_TRIES = 5;
  var MAX_WAIT_MS = 6e4;
  var backoffMs = (tries, { waitMs = 0 }) => Math.min(MAX_WAIT_MS, Math.max(waitMs, 250 * 2 ** tries));
  var sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  async function persist(attempt) {
    for (let tries = 1; ; tries++) {
      const result = await attempt();
      if (result.ok || result.trouble !== "transient" || tries === MAX_TRIES) return result;
      await sleep(backoffMs(tries, result));
    }
  }

  // card/contract/values.ts
  var fields = (value) => typeof value === "object" && value !== null ? value : {};
  var filled = (value) => typeof value === "string" && value !== "" ? value : void 0;
  var numeric = (value) => typeof value === "number" && Number.isFinite(value) ? value : void 0;
  function parseJson(text) {
    try {
      return JSON.parse(text);
    } catch {
      return void 0;
    }
  }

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
    async call(request) {
      const result = await this.attempt(request());
      if (result.ok || result.trouble !== "token") return result;
      await this.connection.forgetToken();
      return this.attempt(request());
    }
    async attempt({ method, route, ids = [], params, data }) {
      const unused = [...ids];
      const url = `/open-apis${route.replaceAll("*", () => encodeURIComponent(unused.shift() ?? ""))}`;
      await this.connection.load.admit(`${method} ${route}`);
      this.journal.count(url);
      let status;
      const options = {
        ...{ method, url, params, data },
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
      const code = numeric(body.code);
      if (code === 0) return { ok: true, data: fields(body.data) };
      const headers = fields(response.headers);
      return {
        ok: false,
        trouble: diagnose(code, filled(body.msg), status),
        code: code ?? status ?? 0,
        waitMs: 1e3 * (Number(headers["x-ogw-ratelimit-reset"] ?? headers["retry-after"]) || 0)
      };
    }
  };

  // card/feishu/chat.ts
  function routeOf(params) {
    const { rootId, threadReply = false } = params;
    const replyToMessageId = params.skipReplyToInMessages ? void 0 : params.replyToMessageId;
    return {
      to: params.sendTarget ?? params.chatId,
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
    /** However often this is called with one `uuid`, the chat gets one message. */
    async sendCard(card, uuid) {
      const { to, replyToMessageId, replyInThread, allowTopLevelReplyFallback, rootId } = this.route;
      const data = { msg_type: "interactive", content: JSON.stringify(card), uuid };
      if (replyToMessageId) {
        const result = await this.persist({
          method: "POST",
          route: "/im/v1/messages/*/reply",
          ids: [replyToMessageId],
          data: { ...data, ...replyInThread && { reply_in_thread: true } }
        });
        const mustStayInThread = replyInThread && !allowTopLevelReplyFallback;
        if (result.ok || result.trouble !== "no-target" || mustStayInThread) return result;
      }
      return this.persist({
        method: "POST",
        route: "/im/v1/messages",
        params: { receive_id_type: this.receiveIdType },
        data: {
          ...data,
          receive_id: to.replace(/^(?:(?:feishu|lark):)?(?:(?:chat|user|group|dm|open_id):)?/i, "").trim(),
          ...rootId && !replyToMessageId && { root_id: rootId }
        }
      });
    }
    /** Whether the message is gone. */
    async recall(messageId) {
      const result = await this.persist({ method: "DELETE", route: "/im/v1/messages/*", ids: [messageId] });
      return result.ok || result.trouble === "no-target";
    }
    persist(request) {
      return persist(() => this.api.call(() => request));
    }
  };

  // card/host/gate.ts
  var REWRITING_HOOKS = ["message_sending", "reply_payload_sending"];
  var OWN_HARNESSES = [void 0, "openclaw", "pi"];
  function sessionEntry({ cfg, agentId, sessionKey }, sdk) {
    if (!sessionKey) return void 0;
    return sdk.getSessionEntry?.({
      sessionKey,
      storePath: sdk.resolveStorePath?.(cfg.session?.store, { agentId })
    });
  }
  function admit(params, stock, { sdk, checksHooks, renderMode }) {
    if (!stock.replyOptions.onPartialReply) return void 0;
    if (!checksHooks) {
      if (!sdk.getGlobalHookRunner) return void 0;
      const runner = sdk.getGlobalHookRunner();
      if (REWRITING_HOOKS.some((name) => runner?.hasHooks(name))) return void 0;
    }
    const { cfg, sessionKey = "" } = params;
    const isGroup = !params.skipReplyToInMessages && !/^agent:[^:]+:(?:[^:]+:){0,2}direct:/.test(sessionKey);
    const visibleReplies = (isGroup ? cfg.messages?.groupChat?.visibleReplies : void 0) ?? cfg.messages?.visibleReplies;
    if (visibleReplies === "message_tool") return void 0;
    const entry = sessionEntry(params, sdk);
    const chatType = entry?.chatType ?? (isGroup ? "group" : "direct");
    const policy = sdk.resolveSendPolicy?.({ cfg, entry, sessionKey, channel: "feishu", chatType }) ?? (cfg.session?.sendPolicy ? "deny" : "allow");
    if (policy === "deny") return void 0;
    const mayBeMuted = visibleReplies === void 0 && !OWN_HARNESSES.includes(entry?.agentHarnessId);
    return { isGroup, opensAtOnce: (!isGroup || renderMode === "card") && !mayBeMuted };
  }

  // card/view/blocks.ts
  var OPENER = /^([ \t>]{0,12})((?:[-*+]|\d{1,3}[.)]) )?(`{3,16}(?!.*`)|~{3,16}(?!~))/;
  function closes(line2, closer) {
    const [marker = "", found = ""] = [closer, line2].map((text) => text.replace(/^[ \t>]+/, "").trimEnd());
    const depth = (text) => text.indexOf(marker.charAt(0));
    return found.length >= marker.length && found === marker.charAt(0).repeat(found.length) && depth(line2) < depth(closer) + 4;
  }
  var isTableRule = (line2 = "") => /^[\s>|:-]+$/.test(line2) && line2.includes("|") && line2.includes("-");
  function parseBlocks(markdown2) {
    const lines = markdown2.match(/[^\n]*\n|[^\n]+/g) ?? [];
    const blocks = [];
    let open;
    const begin = (block) => (blocks.push(block), block);
    for (const [index, line2] of lines.entries()) {
      if (open?.closer !== void 0) {
        open.lines.push(line2);
        if (closes(line2, open.closer)) open = void 0;
        continue;
      }
      const fence = OPENER.exec(line2);
      if (fence) {
        const [, indent = "", bullet = "", marker = ""] = fence;
        open = begin({ kind: "code", lines: [line2], closer: indent + " ".repeat(bullet.length) + marker });
      } else if (line2.includes("|") && !isTableRule(line2) && isTableRule(lines[index + 1])) {
        open = begin({ kind: "table", lines: [line2] });
      } else {
        const isBlank = line2.trim() === "";
        if (!open || open.kind === "table" && isBlank) open = begin({ kind: "text", lines: [] });
        open.lines.push(line2);
        if (isBlank) open = void 0;
      }
    }
    return blocks;
  }

  // card/view/escape.ts
  var entity = (char) => `&#${char.charCodeAt(0)};`;
  var ACTIVE = /[<>*`[\]~\\$|]|&(?=[#\w])|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|:(?=\/\/|\w{1,30}:)|(?<=www)\.|(?<=\w)@|^[#+=-]|(?<=^\d{1,9})[.)](?= )/giu;
  var escapeText = (line2) => line2.replace(ACTIVE, entity);
  var CODE_SPAN = /(?<!`)(`{1,3})(?!`)[^]{1,2000}?(?<!`)\1(?!`)/;
  var IMAGE = /!\[([^[\]\n]{0,300})\]\(((?:[^()\n]|\([^()\n]{0,200}\)){0,2000})\)/;
  var MENTION = /<at\s([^<>]{1,500})>(?:([^<>]{0,100})<\/at>)?/;
  var INLINE = new RegExp(`${CODE_SPAN.source}|${IMAGE.source}|${MENTION.source}|!\\[|<(?=[a-z/!?])`, "gi");
  var KNOWN_TAG = /^<(?:\/?(?:br|hr|font|a|link|text_tag|raw|local_datetime|number_tag)(?:\s[^<>]*)?\/?|https?:\/\/[^\s<>]+)>/i;
  function mention(attributes, name, plain) {
    const [, key = "", who = ""] = /\b(user_id|open_id|ids?|email)\s*=\s*["']?([^\s"']*)/i.exec(attributes) ?? [];
    const isId = /^(?:all|ou_\w+(?:,ou_\w+)*|[0-9a-z]{8})$/.test(who);
    if (plain || !(isId || key === "email" && who.includes("@"))) return `@${escapeText(name || who)}`;
    return `<at ${key.endsWith("_id") ? "id" : key}=${who}></at>`;
  }
  function image(alt, source, plain) {
    if (!plain && /^img_[\w-]+$/.test(source)) return `![${alt}](${source})`;
    if (/^https?:\/\/\S+$/.test(source)) return `[${escapeText(alt || source)}](${source})`;
    return escapeText(alt ? `${alt} (${source})` : source);
  }
  function escapeAnswer(markdown2, plain = false) {
    if (!markdown2.includes("<") && !markdown2.includes("![")) return markdown2;
    const inline = (text) => text.replace(
      INLINE,
      (match, code, alt, source, attributes, name, at = 0) => {
        if (code) return match;
        if (source !== void 0) return image(alt ?? "", source, plain);
        if (attributes) return mention(attributes, name ?? "", plain);
        if (match === "![") return `${entity("!")}[`;
        const start = at;
        return !plain && KNOWN_TAG.test(text.slice(start, start + 500)) ? match : entity("<");
      }
    );
    return parseBlocks(markdown2).map(({ kind, lines }) => kind === "code" ? lines.join("") : inline(lines.join(""))).join("");
  }

  // card/model/text.ts
  var graphemes;
  function boundary(text, index) {
    if (index >= text.length) return text.length;
    if (text.charCodeAt(index) < 768 && text.charCodeAt(index - 1) < 768) return index;
    const from = Math.max(0, index - 64);
    graphemes ??= new Intl.Segmenter();
    const found = graphemes.segment(text.slice(from, index + 2)).containing(index - from)?.index ?? 0;
    if (found > 0 || from === 0) return from + found;
    return (text.charCodeAt(index) & 64512) === 56320 ? index - 1 : index;
  }
  var detach = (text) => text.split("").join("");
  var keepStart = (text, max) => text.length <= max ? text : `${detach(text.slice(0, boundary(text, max - 1)))}…`;
  function keepEnd(path, max) {
    if (path.length <= max) return path;
    const end = path.slice(boundary(path, path.length - max + 1));
    return `…${detach(end.slice(Math.max(0, end.search(/[/\\]./))))}`;
  }
  var oneLine = (text) => text.replace(/[\s\p{Cc}\u202a-\u202e]+/gu, " ").trim();
  function unitBytes(unit) {
    if (unit === 34 || unit === 92) return 4;
    if (unit < 32) return unit === 10 || unit === 9 ? 3 : 7;
    if (unit < 128) return 1;
    return unit < 2048 || (unit & 63488) === 55296 ? 2 : 3;
  }
  function wireBytes(text) {
    let bytes = 0;
    for (let i = 0; i < text.length; i++) bytes += unitBytes(text.charCodeAt(i));
    return bytes;
  }

  // card/view/paging.ts
  var MAX_TABLES = 3;
  var MIN_PAGE_CHARS = 100;
  function joints({ kind, lines, closer = "" }) {
    if (kind === "table") return { head: lines.slice(0, 2).join(""), foot: "", intro: 2 };
    if (kind === "text") return { head: "", foot: "", intro: 0 };
    const language = /[`~]([\w+#.-]{1,16})\s*$/.exec((lines[0] ?? "").slice(0, 64))?.[1] ?? "";
    return { head: `${closer}${language}
`, foot: `
${closer}`, intro: 1 };
  }
  function cutPoint(line2, room) {
    const floor = Math.max(1, Math.ceil(room / 2), room - 200);
    const isSafe = (at2) => !/^(?:[\s>]*[`~]| {4})/.test(line2.slice(at2, at2 + 14));
    for (const breaks of ["。！？；", " ，、"]) {
      for (let at2 = room; at2 >= floor; at2--) if (breaks.includes(line2.charAt(at2 - 1)) && isSafe(at2)) return at2;
    }
    const entity2 = /&#?\w{0,6}$/.exec(line2.slice(Math.max(1, room - 8), room));
    let at = room - (entity2?.[0].length ?? 0);
    while (at > floor && !isSafe(at)) at--;
    return boundary(line2, at) || room;
  }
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
      const whole = block.lines.join("");
      if (block.kind === "table" && this.tables === MAX_TABLES) this.turn();
      const bytes = wireBytes(whole);
      if (!this.fits(whole, bytes) && whole.length <= this.chars && bytes <= this.limits.bytes) this.turn();
      if (this.fits(whole, bytes)) this.put(whole, bytes);
      else this.addInPieces(block);
      if (block.kind === "table") this.tables++;
    }
    /** False, with nothing added, if the text does not fit this page. */
    addWhole(text) {
      const bytes = wireBytes(text);
      if (!this.fits(text, bytes)) return false;
      this.put(text, bytes);
      return true;
    }
    turn(foot = "") {
      const body = foot ? this.text.replace(/\n$/, "") + foot : this.text.trimEnd();
      if (body.trim() !== "") this.pages.push(body.replace(/^\n+/, ""));
      this.text = "";
      this.bytes = this.tables = 0;
    }
    addInPieces(block) {
      const { head: wanted, foot, intro } = joints(block);
      const isHeavy = wanted.length > this.chars / 2 || wireBytes(wanted) > this.limits.bytes / 2;
      const head = isHeavy ? "" : wanted;
      if (!this.fits(block.lines.slice(0, intro + 1).join("") + foot)) this.turn();
      let isFresh = this.text === "";
      const next = () => {
        this.turn(foot);
        this.put(head);
        isFresh = true;
      };
      for (const [index, line2] of block.lines.entries()) {
        let rest = line2;
        const reserve = index === block.lines.length - 1 && line2.trim() === foot.trim() ? "" : foot;
        if (reserve !== foot && !this.fits(rest)) rest = this.text.endsWith("\n") ? foot.slice(1) : foot;
        if (!isFresh && !this.fits(rest + reserve)) next();
        for (let room; (room = this.room(rest, reserve)) < rest.length; next()) {
          const cut = cutPoint(rest, Math.max(room, 1));
          this.put(rest.slice(0, cut));
          rest = rest.slice(cut);
        }
        this.put(rest);
        if (index >= intro) isFresh = false;
      }
      if (foot && !this.text.endsWith("\n")) this.turn();
    }
    /** How many units of `text` fit on this page, with `reserve` still to follow. */
    room(text, reserve = "") {
      const most = Math.min(text.length, this.chars - this.text.length - reserve.length);
      let free = this.freeBytes - wireBytes(reserve);
      let units = 0;
      while (units < most && (free -= unitBytes(text.charCodeAt(units))) >= 0) units++;
      return units;
    }
    get freeBytes() {
      return (this.pages.length === 0 ? this.limits.firstBytes : this.limits.bytes) - this.bytes;
    }
    fits(text, bytes = wireBytes(text)) {
      return bytes <= this.freeBytes && this.text.length + text.length <= this.chars;
    }
    put(text, bytes = wireBytes(text)) {
      this.text += text;
      this.bytes += bytes;
    }
  };
  function paginate(markdown2, limits) {
    const pager = new Pager(limits);
    if (markdown2.includes("|") || !pager.addWhole(markdown2)) {
      for (const block of parseBlocks(markdown2)) pager.add(block);
    }
    pager.turn();
    return pager.pages;
  }

  // card/model/redact.ts
  var MASK = "***";
  var SECRET_NAME = String.raw`(?:token|secret|passw(?:or)?d|passphrase|pwd|credentials?|(?:api|access|private|secret|encrypt|app)[_-]?key(?:[_-]?id)?)`;
  var QUOTED = String.raw`\\"[^"\n]*"?|"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?`;
  var pattern = (source) => new RegExp(source, "gi");
  var RULES = [
    /()-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----[^]*?(?:-----END [A-Z ]{0,50}-----|$)/g,
    /(\/open-apis\/bot\/(?:v2\/)?hook\/|\/(?:webhook\/event|trigger-webhook)\/)[\w-]+/gi,
    pattern(
      String.raw`((?:authorization|cookie)\\?["']?[ \t]{0,8}[:=][ \t]{0,8})(?:${QUOTED}|(?:[^\n"'=]|="[^"\n]*"|=)+)`
    ),
    /(\bBearer )[\w.~+/=-]{8,}/g,
    /(:\/\/)[^\s/:"']*:[^\s/"']*(?=@)/g,
    pattern(String.raw`(${SECRET_NAME}\\?["']?[ \t]{0,8}(?:=>|[:=：])[ \t]{0,8})(?:${QUOTED}|[^\s&"']+)`),
    pattern(String.raw`((?<![\w-])--?[\w-]{0,30}${SECRET_NAME}[ \t]{1,8})(?:${QUOTED}|[^\s"']+)`),
    pattern(
      String.raw`((?<!\S)(?:-u[ \t]{0,8}|--(?:proxy-)?user[= \t]{1,8}))(?=["']?[^\s:]{0,200}:)(?:${QUOTED}|\S+)`
    ),
    /()(?<![A-Za-z0-9])(?:sk-|gh[pousr]_|github_pat_|glpat-|xox[a-z]-)[\w-]{6,}/g,
    /()(?<![A-Za-z0-9])A[KS]IA[A-Z0-9]{12,}/g,
    /()(?<![\w-])eyJ[\w-]+\.[\w-]+(?:\.[\w-]*)?/g
  ];
  var redact = (text) => RULES.reduce((result, rule) => result.replace(rule, `$1${MASK}`), text);

  // card/model/tools.ts
  var TOOL_GROUPS = ["command", "file", "web", "session", "other"];
  var KINDS = {
    terminal: { group: "command", icon: "💻", names: ["exec", "bash", "shell", "exec_command"] },
    process: { group: "command", icon: "⚙️", names: ["process"] },
    read: { group: "file", icon: "📖", names: ["read", "read_file"] },
    write: { group: "file", icon: "✍️", names: ["write", "write_file"] },
    edit: { group: "file", icon: "📝", names: ["edit", "apply_patch"] },
    find: { group: "file", icon: "🗂️", names: ["ls", "find", "grep", "glob"] },
    search: { group: "web", icon: "🔎", names: ["web_search", "x_search"] },
    fetch: { group: "web", icon: "🌐", names: ["web_fetch"] },
    browser: { group: "web", icon: "🧭", names: ["browser"] },
    spawn: { group: "session", icon: "🤖", names: ["sessions_spawn", "subagents", "sub_agent"] },
    session: {
      group: "session",
      icon: "🧵",
      names: [
        "sessions_list",
        "sessions_history",
        "sessions_send",
        "sessions_yield",
        "session_status",
        "agents_list"
      ]
    },
    message: { group: "session", icon: "✉️", names: ["message"] },
    memory: { group: "other", icon: "🧠", names: ["memory_search", "memory_get"] }
  };
  var KIND_BY_NAME = new Map(
    Object.entries(KINDS).flatMap(
      ([kind, { names }]) => names.map((name) => [name, kind])
    )
  );
  var canonical = (name) => name.toLowerCase().replace(/[ -]/g, "_");
  var kindOf = (name) => KIND_BY_NAME.get(canonical(name));
  function describeTool(name, words) {
    const kind = kindOf(name);
    return kind ? { ...KINDS[kind], label: words.kinds[kind] } : { group: "other", icon: "🧩", label: name };
  }
  var TARGET_CHARS = 80;
  var PATH_CHARS = 48;
  var FAILURE_CHARS = 100;
  var PATH_KEYS = ["path", "file_path", "filePath", "file"];
  var TARGET_KEYS = [
    "command",
    "cmd",
    "query",
    "pattern",
    "url",
    "targetUrl",
    ...PATH_KEYS,
    "label",
    "task",
    "action"
  ];
  var safeLine = (text, max) => keepStart(oneLine(redact(text)), max);
  function toolTarget(args) {
    const given = typeof args === "string" ? fields(parseJson(args)) : fields(args);
    for (const key of TARGET_KEYS) {
      const value = given[key];
      const text = filled(Array.isArray(value) ? value.filter(filled).join(" ") : value);
      if (!text) continue;
      return PATH_KEYS.includes(key) ? keepEnd(oneLine(redact(text)), PATH_CHARS) : safeLine(text, TARGET_CHARS);
    }
    const patched = /^\*\*\* \w+ File: (.+)$/m.exec(filled(given.input) ?? "")?.[1];
    return patched ? toolTarget({ path: patched }) : "";
  }
  function outputText(result, depth = 0) {
    if (depth > 6) return "";
    if (typeof result === "string") {
      const isJson = /^\s*(?:\{\s*"|\[\s*[{"])/.test(result);
      if (!isJson) return result;
      const message2 = /"(?:error|message|text)"\s*:\s*("(?:[^"\\]|\\.)*")/.exec(result)?.[1] ?? "";
      return outputText(parseJson(result) ?? parseJson(message2), depth + 1);
    }
    if (Array.isArray(result)) return result.map((item) => outputText(item, depth + 1)).join("\n");
    const { error, content, text, message, stderr, output, stdout, details } = fields(result);
    for (const part2 of [error, content, text, message, stderr, output, stdout, details]) {
      const found = part2 === void 0 ? "" : outputText(part2, depth + 1);
      if (found.trim() !== "") return found;
    }
    return "";
  }
  var COLOURS = /\u001b\[[\d;]{0,20}[A-Za-z]/g;
  var NOISE = /^\(?(?:Command exited with code \d+|no output)\)?$|^Traceback \(most recent|^> /i;
  function failureLine(result) {
    const lines = redact(outputText(result).replace(COLOURS, "")).split("\n");
    const useful = lines.find((line2) => /[\p{L}\p{N}]/u.test(line2) && !NOISE.test(line2.trim()));
    return keepStart(oneLine(useful ?? ""), FAILURE_CHARS);
  }
  var SUMMARY = new RegExp("^(\\p{Extended_Pictographic}(?:\\p{Extended_Pictographic}|\\u200d|\\ufe0f){0,8} )?(.+)$", "u");
  var LABEL = /^([A-Za-z][\w-]{0,30}(?: [A-Z][\w-]{0,30}){0,3})(?:: (.+))?$/;
  var NOT_A_TOOL = /^(?:⚠|❌|⛔|🚫|✅|🔒|🔐|💬|🧹|🧭 New session)/u;
  function parseToolSummary(text) {
    const [, icon, rest = ""] = SUMMARY.exec(text.trim().split("\n", 1)[0] ?? "") ?? [];
    if (NOT_A_TOOL.test(text)) return void 0;
    const [, name, detail] = LABEL.exec(rest) ?? [];
    const unquoted = (value) => value.replace(/^`(.*)`$/, "$1");
    if (icon?.startsWith("🛠") && !(name && kindOf(name)))
      return { name: "exec", args: { command: unquoted(rest) } };
    if (!name || !(icon || kindOf(name))) return void 0;
    const target = unquoted(detail ?? "").replace(/^(?:from|to|in|for) /, "");
    const kind = kindOf(name);
    return { name, args: kind && KINDS[kind].group === "file" ? { path: target } : { query: target } };
  }

  // card/view/words.ts
  var zh = {
    waiting: "思考中...",
    reasoning: "推理中…",
    writing: "生成回复中…",
    working: "处理中…",
    compacting: "正在压缩上下文…",
    done: "完成",
    failed: "未完成",
    stopped: "已停止",
    yielded: "已交给后台任务",
    interrupted: "已中断",
    sending: "正在发送其余内容…",
    finished: "回复已完成，见上方卡片",
    cutShort: {
      refused: "回复到此为止：飞书没有接收其余内容",
      audit: "回复到此为止：其余内容未通过飞书的内容审核"
    },
    panel: "🧾 过程记录",
    task: "🧾 后台任务",
    moved: "回复见下一条消息",
    overflow: "内容过长，完整回复见随后的文件",
    fileName: "完整回复.md",
    tools: (count) => `${count} 个工具`,
    ran: (count) => `已执行 ${count} 个工具`,
    earlier: (count) => `… 另有 ${count} 个较早调用`,
    groups: { command: "命令", file: "文件", web: "网络", session: "会话", other: "其他", notes: "说明" },
    kinds: {
      terminal: "终端",
      process: "进程",
      read: "读取",
      write: "写入",
      edit: "编辑",
      find: "查找",
      search: "搜索",
      fetch: "网页",
      browser: "浏览器",
      spawn: "子任务",
      session: "会话",
      message: "消息",
      memory: "记忆"
    }
  };
  var tools = (count) => count === 1 ? "1 tool" : `${count} tools`;
  var en = {
    waiting: "Thinking...",
    reasoning: "Reasoning…",
    writing: "Writing the reply…",
    working: "Still working…",
    compacting: "Compacting context…",
    done: "Done",
    failed: "Not finished",
    stopped: "Stopped",
    yielded: "Continuing in the background",
    interrupted: "Interrupted",
    sending: "Sending the rest…",
    finished: "The reply is ready, in the card above",
    cutShort: {
      refused: "The reply stops here: Feishu did not accept the rest",
      audit: "The reply stops here: the rest did not pass Feishu’s content check"
    },
    panel: "🧾 Process",
    task: "🧾 Background task",
    moved: "The reply is in the next message",
    overflow: "Too long for cards: the whole reply follows as a file",
    fileName: "reply.md",
    tools,
    ran: (count) => `ran ${tools(count)}`,
    earlier: (count) => `… and ${count} earlier ${count === 1 ? "call" : "calls"}`,
    groups: {
      command: "Commands",
      file: "Files",
      web: "Web",
      session: "Sessions",
      other: "Other",
      notes: "Notes"
    },
    kinds: {
      terminal: "Terminal",
      process: "Process",
      read: "Read",
      write: "Write",
      edit: "Edit",
      find: "Find",
      search: "Search",
      fetch: "Fetch",
      browser: "Browser",
      spawn: "Subtask",
      session: "Session",
      message: "Message",
      memory: "Memory"
    }
  };
  var CARD_WORDS = { zh, en };
  function duration(ms) {
    const seconds = Math.max(0, Math.round(ms / 1e3));
    const minutes = Math.floor(seconds / 60);
    const pad = (value) => String(value % 60).padStart(2, "0");
    if (minutes === 0) return `${seconds}s`;
    return minutes < 60 ? `${minutes}m${pad(seconds)}s` : `${Math.floor(minutes / 60)}h${pad(minutes)}m`;
  }

  // card/view/panel.ts
  var PANEL_BYTES = 7e3;
  var SLOW_MS = 2e3;
  function callRow(call2, count, withIcon, { words, detail }) {
    const { group, icon, label } = describeTool(call2.name, words);
    const target = detail ? call2.target : "";
    const title = group === "other" && withIcon && target ? `${label} ${target}` : target || label;
    const took = (call2.endedAt ?? call2.at) - call2.at;
    const { exitCode, line: line2 } = detail && call2.failure || {};
    const reason = [exitCode ? `exit ${exitCode}` : "", escapeText(line2 ?? "")].filter(Boolean).join(": ");
    return [
      call2.failure && "✗",
      withIcon && icon,
      escapeText(title),
      count > 1 && `×${count}`,
      count === 1 && took >= SLOW_MS && `· ${duration(took)}`,
      reason && `— ${reason}`
    ].filter(Boolean).join(" ");
  }
  var rowKey = (call2, { detail }) => JSON.stringify(detail ? [call2.name, call2.target, call2.failure] : [call2.name, Boolean(call2.failure)]);
  var noteRow = (note) => `💬 ${escapeText(note.text)}`;
  var section = (title, rows) => [`**${title}**`, ...rows.map((row) => `- ${row}`)].join("\n");
  function grouped(entries, style) {
    const { words } = style;
    const calls = entries.filter((entry) => entry.kind === "call");
    const sections = TOOL_GROUPS.flatMap((group) => {
      const members = calls.filter((call2) => describeTool(call2.name, words).group === group);
      const [label, ...otherLabels] = new Set(members.map((call2) => describeTool(call2.name, words).label));
      if (label === void 0) return [];
      const merged = /* @__PURE__ */ new Map();
      for (const call2 of members) {
        const key = rowKey(call2, style);
        merged.set(key, { call: call2, count: (merged.get(key)?.count ?? 0) + 1 });
      }
      const isMixed = otherLabels.length > 0;
      const rows = [...merged.values()].map(({ call: call2, count }) => callRow(call2, count, isMixed, style));
      return section(isMixed ? words.groups[group] : `${words.groups[group]} · ${escapeText(label)}`, rows);
    });
    const notes = entries.filter((entry) => entry.kind === "note");
    return notes.length > 0 ? [...sections, section(words.groups.notes, notes.map(noteRow))] : sections;
  }
  function timeline(entries, startedAt, style) {
    const runs = [];
    for (const entry of entries) {
      const key = entry.kind === "call" ? rowKey(entry, style) : void 0;
      const last = runs.at(-1);
      if (key !== void 0 && last?.key === key) last.count++;
      else runs.push({ entry, key, count: 1 });
    }
    const rows = runs.map(({ entry, count }) => {
      const row = entry.kind === "call" ? callRow(entry, count, true, style) : noteRow(entry);
      return `- +${duration(entry.at - startedAt)} ${row}`;
    });
    return [rows.join("\n")];
  }
  function panelBody(turn, style) {
    const render = (entries) => {
      const unlisted = turn.callCount - entries.filter((entry) => entry.kind === "call").length;
      return [
        `**${style.words.tools(turn.callCount)} · ${duration(turn.clock - turn.startedAt)}**`,
        ...style.timeline ? timeline(entries, turn.startedAt, style) : grouped(entries, style),
        ...unlisted > 0 ? [style.words.earlier(unlisted)] : []
      ].join("\n\n");
    };
    const whole = render(turn.entries);
    if (wireBytes(whole) <= PANEL_BYTES) return whole;
    const brief = turn.entries.map(
      (entry) => entry.kind === "note" ? { ...entry, text: keepStart(entry.text, 120) } : entry
    );
    for (let dropped = 0; ; dropped++) {
      const body = render(brief.slice(dropped));
      if (wireBytes(body) <= PANEL_BYTES) return body;
    }
  }

  // card/contract/card-parts.ts
  var ELEMENT_IDS = {
    content: "content",
    status: "progress",
    panel: "detailspanel_body",
    button: "stopbutton",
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
    interrupted: "⚠️"
  };

  // card/model/turn-state.ts
  var KEPT = { call: 20, note: 12 };
  var KEPT_IDS = 256;
  var NOTE_CHARS = 600;
  var SILENT_TOKEN = "NO_REPLY";
  var startTurn = (at) => ({
    startedAt: at,
    clock: at,
    activity: "waiting",
    compacting: false,
    wait: "",
    answers: [],
    errors: [],
    draft: "",
    draftIsOld: false,
    demoted: "",
    aside: "",
    reasoning: "",
    entries: [],
    callCount: 0,
    recentIds: [],
    callsAreSummaries: false
  });
  function resumeTurn({ startedAt, entries, callCount, recentIds, callsAreSummaries }, at) {
    const activity = callCount > 0 ? "tool" : "waiting";
    return { ...startTurn(at), startedAt, entries, callCount, recentIds, callsAreSummaries, activity };
  }
  var callsOf = (turn) => turn.entries.filter((entry) => entry.kind === "call");
  var notesOf = (turn) => turn.entries.filter((entry) => entry.kind === "note");
  function addEntry(turn, entry) {
    const peers = turn.entries.filter(({ kind }) => kind === entry.kind);
    const evicted = peers.length >= KEPT[entry.kind] ? peers[0] : void 0;
    return { ...turn, entries: [...turn.entries.filter((kept) => kept !== evicted), entry] };
  }
  var replaceEntry = (turn, old, entry) => ({
    ...turn,
    entries: turn.entries.map((kept) => kept === old ? entry : kept)
  });
  var squash = (text) => text.replace(/\s+/g, "");
  var withoutToken = (text) => text.replace(/(?<=^|\s)NO_REPLY\s*$/, "").trimEnd();
  function addNote(turn, raw, at, id) {
    const text = safeLine(withoutToken(raw), NOTE_CHARS);
    if (text === "") return turn;
    const notes = notesOf(turn);
    const named = id === void 0 ? void 0 : notes.find((note) => note.id === id);
    if (named) return replaceEntry(turn, named, { ...named, text });
    const last = notes.at(-1);
    if (last?.text.repeat(2).startsWith(text)) return replaceEntry(turn, last, { ...last, id: id ?? last.id });
    if (last && text.startsWith(last.text))
      return replaceEntry(turn, last, { ...last, text, id: id ?? last.id });
    return addEntry(turn, { kind: "note", id, text, at });
  }
  function demoteDraft(turn, at) {
    if (turn.draft === "") return turn;
    const noted = turn.answers.at(-1)?.endsWith(turn.draft) ? turn : addNote(turn, turn.draft, at);
    return { ...noted, draft: "", draftIsOld: false, demoted: turn.draftIsOld ? "" : turn.draft };
  }
  function demoteBlock(turn) {
    const aside = turn.answers.at(-1);
    if (aside === void 0 || aside.length > NOTE_CHARS || squash(aside) !== squash(turn.draft)) return turn;
    return { ...turn, aside, answers: turn.answers.slice(0, -1) };
  }
  function onDraft(turn, text, at) {
    if (SILENT_TOKEN.startsWith(text) || turn.demoted.startsWith(text)) return turn;
    const base = turn.draftIsOld && !text.startsWith(turn.draft) ? demoteDraft(turn, at) : turn;
    return { ...base, draft: text, draftIsOld: false, activity: "writing" };
  }
  function onCommentary(turn, text, at, id) {
    const [said, drafted] = [oneLine(text), oneLine(turn.draft)];
    if (said === "") return turn;
    const base = said.startsWith(drafted) || drafted.startsWith(said) ? demoteDraft(turn, at) : turn;
    const noted = addNote(base, text, at, id);
    const isLatest = noted.entries.at(-1)?.kind === "note" && noted.draft === "";
    return { ...noted, demoted: base.demoted || text, activity: isLatest ? "commentary" : noted.activity };
  }
  function addCall(turn, at, name, args, id) {
    const call2 = { kind: "call", id, name: safeLine(name, 40), target: toolTarget(args), at };
    return {
      ...addEntry(demoteDraft(demoteBlock(turn), at), call2),
      activity: "tool",
      clock: at,
      callCount: turn.callCount + 1,
      recentIds: id === void 0 ? turn.recentIds : [...turn.recentIds.slice(1 - KEPT_IDS), id]
    };
  }
  function onToolStart(turn, at, name, args, id) {
    const calls = callsOf(turn);
    if (id !== void 0 && turn.recentIds.includes(id)) {
      const known = calls.find((call2) => call2.id === id);
      return known?.target === "" ? replaceEntry(turn, known, { ...known, target: toolTarget(args) }) : turn;
    }
    const twin = turn.callsAreSummaries ? calls.at(-1) : void 0;
    const base = twin ? { ...turn, entries: turn.entries.filter((entry) => entry !== twin), callCount: turn.callCount - 1 } : turn;
    return { ...addCall(base, at, name, args, id), callsAreSummaries: false };
  }
  function onToolEnd(before, event, at) {
    const { id, name } = event;
    const turn = id !== void 0 && name ? onToolStart(before, at, name, void 0, id) : before;
    const call2 = callsOf(turn).find(
      (call3) => id === void 0 ? call3.name === name && call3.endedAt === void 0 : call3.id === id
    );
    if (!call2) return turn;
    const exitCode = event.exitCode || call2.failure?.exitCode;
    const failure = event.failed || exitCode || call2.failure ? { exitCode, line: call2.failure?.line || failureLine(event.result) } : void 0;
    return replaceEntry(turn, call2, { ...call2, endedAt: call2.endedAt ?? at, failure });
  }
  function repeatsAnswer(answers, text) {
    const said = squash(text);
    let tail = "";
    return answers.map(squash).reduceRight((found, piece) => {
      if (tail.length < said.length) tail = piece + tail;
      return found || piece === said || tail === said;
    }, false);
  }
  function withBlock({ answers, draft }, block) {
    const last = answers.at(-1) ?? "";
    const end = last === "" ? -1 : draft.indexOf(last);
    const [gap = ""] = /^\s*/.exec(draft.slice(end + last.length)) ?? [];
    const next = block.trimStart();
    const continues = end >= 0 && draft.startsWith(next.slice(0, 32), end + last.length + gap.length);
    return continues ? [...answers.slice(0, -1), last + gap + next] : [...answers, block];
  }
  function isLateAside({ entries }, block) {
    if (block.length > NOTE_CHARS) return false;
    const index = entries.findLastIndex(({ kind }) => kind === "note");
    const note = entries[index];
    return note?.kind === "note" && index < entries.length - 1 && note.text === safeLine(block, NOTE_CHARS);
  }
  function onAnswer(turn, raw, isBlock) {
    const text = withoutToken(raw);
    if (text === "") return turn;
    if (isBlock && turn.draft === "" && isLateAside(turn, text)) return { ...turn, aside: text };
    const flat = oneLine(text);
    const entries = turn.entries.filter((entry) => entry.kind === "call" || !flat.includes(entry.text));
    const next = { ...turn, entries, activity: "writing" };
    if (isBlock) return { ...next, answers: withBlock(turn, text) };
    if (repeatsAnswer(turn.answers, text)) return { ...next, draft: "" };
    const restates = squash(text).startsWith(squash(turn.answers.join("")));
    return { ...next, draft: "", answers: restates ? [text] : [...turn.answers, text] };
  }
  function advance(before, event, at) {
    const turn = before.wait === "" || event.type === "tick" ? before : { ...before, wait: "" };
    switch (event.type) {
      case "wait":
        return { ...turn, wait: safeLine(event.text, 80) };
      case "message-start":
        return { ...turn, draftIsOld: turn.draft !== "", demoted: "" };
      case "draft":
        return onDraft(turn, event.text, at);
      case "reasoning":
        return {
          ...turn,
          reasoning: event.text,
          activity: turn.activity === "waiting" ? "reasoning" : turn.activity
        };
      case "commentary":
        return onCommentary(turn, event.text, at, event.id);
      case "tool-start":
        return onToolStart(turn, at, event.name, event.args, event.id);
      case "tool-end":
        return onToolEnd(turn, event, at);
      case "tool-summary":
        if (turn.callCount > 0 && !turn.callsAreSummaries) return turn;
        return { ...addCall(turn, at, event.name, event.args), callsAreSummaries: true };
      case "compaction":
        return { ...turn, compacting: event.active };
      case "answer":
        return onAnswer(turn, event.text, event.block === true);
      case "error":
        return turn.errors.includes(event.text) ? turn : { ...turn, errors: [...turn.errors, event.text] };
      case "silence":
        return { ...turn, draft: "" };
      case "tick":
        return { ...turn, clock: at };
      case "end": {
        if (event.outcome === "done" && turn.answers.length === 0 && turn.aside !== "")
          return advance({ ...onAnswer(turn, turn.aside, false), aside: "" }, event, at);
        const draft = event.outcome === "done" && turn.answers.length > 0 ? "" : turn.draft;
        return {
          ...turn,
          draft,
          outcome: event.outcome,
          clock: turn.outcome === event.outcome ? turn.clock : at
        };
      }
    }
  }
  function answerOf({ answers, draft }) {
    const delivered = answers.join("\n\n");
    const drafted = draft.replace(/\sNO_(?:R(?:E(?:P(?:LY?)?)?)?)?$/, "");
    const tail = answers.at(-1)?.slice(-32);
    if (tail === void 0) return drafted;
    if (delivered.includes(drafted)) return delivered;
    const overlap = drafted.indexOf(tail);
    return overlap < 0 ? `${delivered}

${drafted}` : delivered + drafted.slice(overlap + tail.length);
  }

  // card/view/status.ts
  var line = (icon, ...parts) => `${icon} ${parts.filter(Boolean).join(" · ")}`;
  function currentCall(turn, words, detail) {
    const calls = callsOf(turn);
    const call2 = calls.findLast(({ endedAt }) => endedAt === void 0) ?? calls.at(-1);
    if (!call2) return "";
    const { label } = describeTool(call2.name, words);
    return detail && call2.target ? `${label} ${keepStart(call2.target, 50)}` : label;
  }
  function statusLine(turn, words, detail) {
    const hasTools = turn.callCount > 0;
    const tools2 = hasTools && words.tools(turn.callCount);
    const ran = hasTools && words.ran(turn.callCount);
    const elapsed = duration(turn.clock - turn.startedAt);
    const { outcome } = turn;
    if (outcome === "working") return line(OUTCOME_ICONS.working, tools2, words.working);
    if (outcome) return line(OUTCOME_ICONS[outcome], words[outcome], ran, elapsed);
    if (turn.compacting) return line("📦", tools2, words.compacting);
    if (turn.wait) return line("⏳", tools2, turn.wait);
    switch (turn.activity) {
      case "waiting":
        return line("⏳", words.waiting);
      case "reasoning":
        return line("💭", words.reasoning);
      case "commentary":
        return line("💬", keepStart(notesOf(turn).at(-1)?.text ?? "", 80));
      case "tool":
        return line("⏳", tools2, elapsed, currentCall(turn, words, detail));
      case "writing":
        return line(hasTools ? "✅" : "⏳", tools2, words.writing);
    }
  }

  // card/view/layout.ts
  var MAX_PAGES = 20;
  var CARD_BYTES = 3e4;
  var FRAME_BYTES = 4e3;
  var PAGE_BYTES = CARD_BYTES - FRAME_BYTES;
  var REASONING_CHARS = 3e3;
  var ERROR_CHARS = 2e3;
  var grey = (text) => `<font color='grey'>${escapeText(text)}</font>`;
  var taskHeader = (agent, settings) => ({
    title: `${CARD_WORDS[settings.language].task} · ${agent}`,
    template: "grey"
  });
  function thinkingQuote(reasoning) {
    const from = boundary(reasoning, Math.max(0, reasoning.length - REASONING_CHARS));
    const text = (from > 0 ? `…${reasoning.slice(from)}` : reasoning).replace(/^(?:Reasoning:|Thinking\.{0,3}(?=\n))\s*/, "").replace(/^_(.*)_$/gm, "$1").trim();
    if (text === "") return "";
    return ["💭 **Thinking**", ...escapeAnswer(text, true).split("\n")].map((line2) => `> ${line2}`).join("\n");
  }
  function replyText(turn, pageChars = Infinity) {
    const errors = keepStart(turn.errors.join("\n\n"), Math.min(ERROR_CHARS, pageChars));
    return [answerOf(turn), errors].filter(Boolean).join("\n\n");
  }
  var preview = (text) => keepStart(oneLine(text.slice(0, 400).replace(/<\/?(?:at|font)\b[^<>]*>|^[#>]+ |\*\*|`+/gm, "")), 50);
  function layOut(turn, look) {
    const { language, toolDetail, panel } = look.settings;
    const words = CARD_WORDS[language];
    const detail = toolDetail === "always" || toolDetail === "direct-only" && !look.isGroup;
    const streaming = turn.outcome === void 0;
    const hasPanel = turn.callCount > 0;
    const reply = replyText(turn, look.pageChars);
    const shown = streaming ? reply.slice(0, boundary(reply, CARD_BYTES)) : reply;
    const texts = paginate(reply ? escapeAnswer(shown, look.plain) : thinkingQuote(turn.reasoning), {
      firstBytes: PAGE_BYTES - (hasPanel ? PANEL_BYTES : 0),
      bytes: PAGE_BYTES,
      chars: look.pageChars
    });
    const total = reply ? Math.min(texts.length, MAX_PAGES) : 1;
    const overflows = reply !== "" && texts.length > MAX_PAGES && !streaming;
    const pageLabel = (page) => `📄 ${page}/${streaming ? "…" : total}`;
    const status = statusLine(turn, words, detail);
    const header = look.header && { ...look.header, title: keepStart(oneLine(look.header.title), 60) };
    const card = {
      header,
      content: texts[0] ?? "",
      status: grey(total > 1 ? `${status} · ${pageLabel(1)}` : status),
      panel: hasPanel ? { title: words.panel, body: panelBody(turn, { words, detail, timeline: panel === "timeline" }) } : void 0,
      // The footer is the plugin's own text, with its separators: only tags are kept out of it.
      note: look.note && `<font color='grey'>${keepStart(oneLine(look.note), 160).replaceAll("<", "&#60;")}</font>`,
      summary: streaming ? `⏳ ${words.working}` : preview(reply) || keepStart(status, 50),
      streaming
    };
    const pages = (streaming ? [] : texts.slice(1, total)).map((content, index) => {
      const label = pageLabel(index + 2);
      const isCutOff = overflows && index + 2 === total;
      const status2 = grey(isCutOff ? `${label} · ${words.overflow}` : label);
      return { header, content, status: status2, summary: keepStart(`${label} ${preview(content)}`, 50), streaming };
    });
    const overflow = overflows ? { whole: reply, rest: texts.slice(total).join("\n\n") } : void 0;
    return { card, isFull: total > 1, pages, overflow };
  }
  var hasSubstance = (turn) => turn.callCount > 0 || turn.reasoning !== "" || turn.draft !== "" || turn.answers.length + turn.errors.length > 0;

  // card/feishu/pacing.ts
  var WINDOWS = [
    { calls: 10, ms: 250 },
    { calls: 950, ms: 6e4 }
  ];
  var REMEMBERED = Math.max(...WINDOWS.map(({ calls }) => calls));
  var PACE_MS = 1050;
  var SHARE_MS = 75;
  var AppLoad = class {
    /** How many cards have something to write. */
    writers = 0;
    departures = /* @__PURE__ */ new Map();
    get paceMs() {
      return Math.max(PACE_MS, this.writers * SHARE_MS);
    }
    /** Resolves when a call to the endpoint may leave. Calls leave in the order that they asked. */
    async admit(endpoint) {
      const times = this.departures.get(endpoint) ?? [];
      this.departures.set(endpoint, times);
      const now = performance.now();
      const at = Math.max(now, ...WINDOWS.map(({ calls, ms }) => (times.at(-calls) ?? -Infinity) + ms));
      if (times.push(at) > REMEMBERED) times.shift();
      if (at > now) await sleep(at - now);
    }
  };

  // card/view/card-json.ts
  var TYPEWRITER = {
    print_frequency_ms: { default: 30 },
    print_step: { default: 3 },
    print_strategy: "fast"
  };
  var markdown = (id, content) => ({
    tag: "markdown",
    element_id: id,
    content
  });
  var panelElements = ({ title, body }) => [
    { tag: "hr", element_id: "divider" },
    {
      tag: "collapsible_panel",
      element_id: "detailspanel",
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
  var buttonElement = ({ label, value }) => ({
    tag: "button",
    element_id: ELEMENT_IDS.button,
    type: "default",
    size: "small",
    text: { tag: "plain_text", content: label },
    behaviors: [{ type: "callback", value }]
  });
  function cardJson(view) {
    const { header, content, status, panel, button, note, summary, streaming } = view;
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
          ...button ? [buttonElement(button)] : [],
          ...note === void 0 ? [] : [{ tag: "hr" }, markdown(ELEMENT_IDS.note, note)]
        ]
      }
    };
  }

  // card/feishu/writes.ts
  var PARTS = ["content", "status", "panel", "note", "settings"];
  var CARD = "/cardkit/v1/cards/*";
  var settingsOf = ({ streaming, summary }) => ({
    config: { streaming_mode: streaming, summary: { content: summary } }
  });
  function valueOf(view, part2) {
    if (part2 === "settings") return `${view.streaming} ${view.summary}`;
    return part2 === "panel" ? view.panel?.body : view[part2];
  }
  function batchWrite(view, parts, hasPanel) {
    const actions = parts.map((part2) => {
      if (part2 === "settings")
        return { action: "partial_update_setting", params: { settings: settingsOf(view) } };
      if (part2 === "panel" && view.panel && !hasPanel) {
        const elements = panelElements(view.panel);
        return {
          action: "add_elements",
          params: { type: "insert_after", target_element_id: ELEMENT_IDS.status, elements }
        };
      }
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

  // card/feishu/card-sync.ts
  var PATIENCE = { batch: 2, content: 3, status: 2, panel: 1, note: 1, settings: 2 };
  var CONSEQUENCES = {
    batch: "elements cannot be replaced, using content writes",
    content: "the card takes no more text, the answer goes as a normal message",
    status: "the status line cannot be written",
    panel: "the process panel cannot be written",
    note: "the footer cannot be written",
    settings: "the card cannot be closed"
  };
  var CardSync = class {
    constructor(created, onGiveUp) {
      this.onGiveUp = onGiveUp;
      for (const part2 of PARTS) this.shown.set(part2, valueOf(created, part2));
      this.answer = created.content;
      this.hasPanel = created.panel !== void 0;
      this.isStreaming = created.streaming;
      if (created.note === void 0) this.givenUp.add("note");
    }
    onGiveUp;
    /** A part whose last write failed is missing here: that write may have landed. */
    shown = /* @__PURE__ */ new Map();
    rejections = /* @__PURE__ */ new Map();
    givenUp = /* @__PURE__ */ new Set();
    /** The answer that the card is known to hold. */
    answer;
    hasPanel;
    isStreaming;
    mayReopen = true;
    get showsText() {
      return this.answer !== "";
    }
    holds({ content }) {
      return this.answer === content;
    }
    /** The part is about to change to something that Feishu has not refused. */
    forgive(part2) {
      this.givenUp.delete(part2);
      this.rejections.delete(part2);
    }
    next(given) {
      if (this.givenUp.has("content") && (given.streaming || !this.holds(given))) return void 0;
      const view = this.writable(given);
      const pending = PARTS.filter((part3) => {
        const value = valueOf(view, part3);
        return value !== void 0 && value !== this.shown.get(part3) && !this.givenUp.has(part3);
      });
      const part2 = view.streaming ? pending.at(-1) : pending[0];
      if (!part2) return void 0;
      const isTyping = view.streaming && part2 === "content";
      if (!isTyping && !this.givenUp.has("batch")) return batchWrite(view, pending, this.hasPanel);
      if (part2 === "settings") return settingsWrite(view);
      if (part2 === "panel" && !this.hasPanel) return batchWrite(view, [part2], false);
      if (this.isStreaming) return streamWrite(view, part2);
      const mayReopen = this.mayReopen && !this.givenUp.has("settings");
      return mayReopen ? settingsWrite({ ...view, streaming: true }) : batchWrite(view, [part2], true);
    }
    succeeded({ kind, parts }, given) {
      const view = this.writable(given);
      for (const part2 of parts) {
        this.shown.set(part2, valueOf(view, part2));
        this.rejections.delete(part2);
      }
      if (parts.includes("content")) this.answer = given.content;
      if (parts.includes("panel")) this.hasPanel = true;
      if (parts.includes("settings")) this.isStreaming = view.streaming;
      if (kind === "batch") this.rejections.delete("batch");
      if (kind === "stream") this.mayReopen = true;
      if (kind === "reopen") {
        [this.isStreaming, this.mayReopen] = [true, false];
        if (!view.streaming) this.shown.delete("settings");
      }
    }
    /** `isFinal`: a transient trouble has outlasted our retries. */
    failed(write, view, failure, isFinal) {
      const { kind, parts } = write;
      for (const part2 of parts) this.shown.delete(part2);
      if (kind === "reopen" && !view.streaming) this.shown.delete("settings");
      if (parts.includes("content") && !this.holds(view)) this.answer = void 0;
      if (failure.trouble === "transient" && !isFinal) return;
      if (kind === "reopen") this.mayReopen = false;
      else if (failure.trouble === "expired" && this.isStreaming) this.isStreaming = false;
      else if (failure.trouble === "duplicate" && parts.includes("panel") && !this.hasPanel)
        this.hasPanel = true;
      else this.reject(kind === "batch" && !this.givenUp.has("batch") ? "batch" : parts[0], failure, isFinal);
    }
    reject(subject = "content", failure, isFinal) {
      const count = (this.rejections.get(subject) ?? 0) + 1;
      this.rejections.set(subject, count);
      if (count < PATIENCE[subject] && !isFinal) return;
      this.givenUp.add(subject);
      this.onGiveUp(CONSEQUENCES[subject], failure);
    }
    writable(view) {
      if (view.streaming || !this.givenUp.has("status")) return view;
      return { ...view, content: `${view.content}

${view.status}` };
    }
  };

  // card/feishu/stock-calls.ts
  var SEND = /\/im\/v1\/messages(?:\/[^/]+\/reply)?$/;
  var newUuid = () => globalThis.crypto.randomUUID();
  var storage;
  var StockCalls = class {
    scopes = storage ??= new (process.getBuiltinModule(
      "node:async_hooks"
    )).AsyncLocalStorage();
    constructor(lark) {
      const see = (request) => (this.see(request), request);
      lark?.defaultHttpInstance?.interceptors.request.use(see, void 0, { synchronous: true });
    }
    within(scope, call2) {
      return this.scopes.run(scope, call2);
    }
    see(request) {
      const scope = this.scopes.getStore();
      if (!scope) return;
      const url = filled(fields(request).url) ?? "";
      scope.journal.count(url);
      const data = fields(fields(request).data);
      if (!scope.uuids || !SEND.test(url) || data.uuid !== void 0) return;
      const uuid = scope.uuids.get(data.content) ?? newUuid();
      scope.uuids.set(data.content, uuid);
      Reflect.set(data, "uuid", uuid);
    }
  };

  // card/feishu/live-card.ts
  var MIN_GAP_MS = 250;
  var GATHER_MS = 30;
  var HALTING = ["token", "gone", "denied", "quota"];
  var LiveCard = class {
    constructor(line2, source) {
      this.line = line2;
      this.source = source;
    }
    line;
    source;
    messageId;
    entity;
    isSent = false;
    /** An official example starts at 1, and one report says that 1 is refused. */
    sequence = 1;
    halt;
    isDirty = false;
    isUrgent = false;
    isClosing = false;
    isDraining = false;
    draining = Promise.resolve();
    wake;
    failures = 0;
    lastWriteAt = -Infinity;
    hasWritten = false;
    retryAt = 0;
    resetAt = 0;
    /** The view may have changed. The first call opens the card. */
    touch() {
      this.isDirty = true;
      if (!this.isDraining) this.draining = this.drain();
    }
    /** Any text that the card shows is now wrong, and not just behind. */
    hurry() {
      if (!this.entity?.sync.showsText) return;
      this.isUrgent = true;
      this.wake?.();
    }
    /** Writes the closing view. Resolves to whether the chat can see its content. */
    async finish() {
      if (this.halt === "transient" || this.halt === "token") this.halt = void 0;
      await this.close();
      return this.isSent && this.entity?.sync.holds(this.source.view()) === true;
    }
    /** Recalls the card. Where Feishu does not allow that, closes it on `mark`. */
    async withdraw(mark) {
      if (this.halt === "quota") return;
      this.halt = "withdrawn";
      await this.close();
      if (this.messageId && await this.line.chat.recall(this.messageId)) return;
      await this.replaceWith(mark());
    }
    /** Closes the card on another view than its source's, if it is in the chat or may be. */
    async replaceWith(view) {
      if (!this.entity || this.halt === "quota") return;
      this.entity.sync.forgive("content");
      this.source = { view: () => view, simplify: () => false };
      this.isSent = true;
      this.halt = void 0;
      await this.close();
    }
    close() {
      this.entity?.sync.forgive("settings");
      this.isClosing = true;
      this.failures = this.retryAt = 0;
      this.wake?.();
      this.touch();
      return this.draining;
    }
    async drain() {
      const { load } = this.line.api.connection;
      this.isDraining = true;
      load.writers++;
      try {
        if (!this.isSent && !this.halt) await this.open();
        while (this.isDirty && !this.halt && this.entity) {
          await this.pause();
          if (this.halt) break;
          const view = this.source.view();
          const write = this.entity.sync.next(view);
          this.isDirty = this.isUrgent = false;
          if (write) await this.write(this.entity, write, view);
        }
      } catch (error) {
        this.halt = "rejected";
        this.line.journal.fault(error);
      } finally {
        load.writers--;
        this.isDraining = false;
      }
    }
    async open() {
      let failure = await this.createAndSend();
      if (failure && isRefusal(failure.trouble) && this.source.simplify()) {
        this.entity = void 0;
        failure = await this.createAndSend();
      }
      if (!failure) return;
      this.halt ??= failure.trouble;
      this.line.journal.refused("the card cannot be opened, using normal messages", failure);
    }
    async createAndSend() {
      const { api, chat, journal } = this.line;
      if (!this.entity) {
        const view = this.source.view();
        const data = { type: "card_json", data: JSON.stringify(cardJson(view)) };
        const created = await persist(
          () => api.call(() => ({ method: "POST", route: "/cardkit/v1/cards", data }))
        );
        if (!created.ok) return created;
        const id = filled(created.data.card_id);
        if (!id) return { ok: false, trouble: "gone", code: 0 };
        if (this.halt) return void 0;
        this.entity = { id, uuid: newUuid(), sync: new CardSync(view, journal.refused.bind(journal)) };
        this.lastWriteAt = performance.now();
      }
      const sent = await chat.sendCard({ type: "card", data: { card_id: this.entity.id } }, this.entity.uuid);
      if (!sent.ok) return sent;
      this.isSent = true;
      this.messageId = filled(sent.data.message_id);
      return void 0;
    }
    /** Waits until the next write is due. Closing cuts short all but the least gap and a wait that Feishu asked for. */
    async pause() {
      const gatheredAt = performance.now() + GATHER_MS;
      while (!this.halt) {
        const { paceMs } = this.line.api.connection.load;
        const liveGap = this.isUrgent ? Math.max(MIN_GAP_MS, paceMs / 4) : paceMs;
        const gap = this.isClosing || !this.hasWritten ? MIN_GAP_MS : liveGap;
        const dueAt = Math.max(
          this.lastWriteAt + gap,
          this.retryAt,
          this.resetAt,
          this.isClosing ? 0 : gatheredAt
        );
        const ms = Math.ceil(dueAt - performance.now());
        if (ms <= 0) return;
        await new Promise((resolve) => {
          const timer = setTimeout(resolve, ms);
          this.wake = () => (clearTimeout(timer), resolve());
        });
      }
    }
    async write({ id, sync }, write, view) {
      const result = await this.line.api.call(() => {
        this.lastWriteAt = performance.now();
        return {
          ...write,
          ids: [id, write.elementId ?? ""],
          data: { ...write.data, sequence: ++this.sequence, uuid: newUuid() }
        };
      });
      this.hasWritten = true;
      if (result.ok) {
        this.failures = 0;
        sync.succeeded(write, view);
        this.isDirty ||= sync.next(view) !== void 0;
        return;
      }
      const { trouble } = result;
      const isSpent = trouble === "transient" && ++this.failures >= MAX_TRIES;
      const isAboutText = write.parts.includes("content") && (write.parts.length === 1 || trouble === "markup");
      if (HALTING.includes(trouble)) {
        this.halt ??= trouble;
        this.line.journal.refused("the card cannot be written", result);
      } else if (isRefusal(trouble) && isAboutText) {
        this.source.simplify();
      }
      sync.failed(write, view, result, isSpent && !view.streaming);
      if (isSpent && !view.streaming) this.failures = 0;
      else if (trouble === "transient") this.retryAt = performance.now() + backoffMs(this.failures, result);
      if (result.waitMs && trouble === "transient") this.resetAt = performance.now() + backoffMs(0, result);
      this.isDirty ||= !isSpent || !view.streaming;
    }
  };

  // card/feishu/outbox.ts
  var POST_BYTES = 2e4;
  function failureOf(error) {
    const { message, response, cause } = fields(error);
    const { data, status } = fields(response ?? fields(cause).response);
    const quoted = /\b(?:9999\d{4}|23\d{4})\b/.exec(filled(message) ?? "")?.[0];
    const code = numeric(fields(data).code) ?? (quoted === void 0 ? void 0 : Number(quoted));
    return { ok: false, trouble: diagnose(code, "", numeric(status)), code: code ?? 0 };
  }
  var Outbox = class {
    constructor(line2, senders) {
      this.line = line2;
      this.senders = senders;
    }
    line;
    senders;
    /** Sends text as normal messages. Rejects, after trying all of them, if any did not go. */
    async sendText(text) {
      const pieces = paginate(text, { firstBytes: POST_BYTES, bytes: POST_BYTES, chars: this.senders.chars });
      await this.inOrder(
        pieces,
        (piece, index) => this.throughPlugin((uuids) => this.senders.text(piece, index === 0, uuids))
      );
    }
    /** Sends the pages after the first, then the file. Rejects, after trying all of them, if any text did not go. */
    async sendPages({ pages, overflow }) {
      await this.inOrder(pages, (page) => this.sendPage(page));
      if (!overflow) return;
      const { senders } = this;
      const sendFile = senders.file?.bind(senders, overflow.whole);
      if (!sendFile || await this.throughPlugin(sendFile)) await this.sendText(overflow.rest);
    }
    async sendPage(page) {
      const { chat, journal } = this.line;
      const uuid = newUuid();
      let result = await chat.sendCard(cardJson(page), uuid);
      if (!result.ok && isRefusal(result.trouble)) {
        result = await chat.sendCard(cardJson({ ...page, content: escapeAnswer(page.content, true) }), uuid);
      }
      if (result.ok) return void 0;
      if (result.trouble === "quota") return result;
      journal.refused("a page goes as a normal message", result);
      return this.sendText(page.content).then(
        () => void 0,
        () => result
      );
    }
    async throughPlugin(send) {
      const uuids = /* @__PURE__ */ new Map();
      const attempt = () => send(uuids).then(() => ({ ok: true }), failureOf);
      let result = await persist(attempt);
      if (!result.ok && result.trouble === "token") {
        await this.line.api.connection.forgetToken();
        result = await persist(attempt);
      }
      return result.ok ? void 0 : result;
    }
    async inOrder(items, send) {
      let lost;
      for (const [index, item] of items.entries()) {
        if (index > 0) await sleep(MIN_GAP_MS);
        const failure = await send(item, index);
        lost ??= failure;
        if (failure && !isRefusal(failure.trouble)) break;
      }
      if (!lost) return;
      this.line.journal.refused("the reply could not be sent", lost);
      throw new Undelivered(lost.code);
    }
  };
  var Undelivered = class extends Error {
    constructor(code) {
      super(`Feishu did not accept the reply (code ${code})`);
    }
  };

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
    const text = filled(data.progressText);
    if (data.kind === "preamble")
      return text ? { type: "commentary", text, id: filled(data.itemId) } : void 0;
    if (data.kind === "model-wait") return { type: "wait", text: data.phase === "end" ? "" : text ?? "" };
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
  function readLifecycle({ phase, aborted, stopReason, yielded }) {
    if (phase === "start") return "running";
    if (phase !== "end" && phase !== "error") return void 0;
    if (yielded === true) return "done";
    if (stopReason === "timeout") return "failed";
    if (aborted === true || stopReason === "aborted") return "stopped";
    return phase === "error" || stopReason === "error" ? "failed" : "done";
  }
  var SPAWN_TOOL = "sessions_spawn";
  function readSpawn(args, result) {
    const { details, content } = fields(result);
    const text = filled(result) ?? filled(fields(Array.isArray(content) ? content[0] : void 0).text);
    const child = fields(fields(details).runId ? details : parseJson(text ?? ""));
    const runId = filled(child.runId);
    if (!runId || hasFailed(child)) return void 0;
    const agentId = /^agent:([^:]+):/.exec(filled(child.childSessionKey) ?? "")?.[1];
    return { runId, agentId, label: filled(fields(args).label) };
  }

  // card/host/deliveries.ts
  var VOICE_FILE = /\.(?:opus|ogg)(?:$|[?#])/i;
  var COMMENTARY = "💬 ";
  function withoutDirectives(block) {
    const lines = block.trimEnd().split("\n");
    return lines.slice(0, lines.findLastIndex((line2) => !line2.startsWith("MEDIA:")) + 1).join("\n");
  }
  function sortPayload(payload, kind) {
    const { text = "", isError } = payload;
    const urls = [payload.mediaUrl, ...payload.mediaUrls ?? []].filter((url) => url !== void 0 && url);
    const hasMedia = urls.length > 0;
    const isVoice = hasMedia && (payload.audioAsVoice || urls.some((url) => VOICE_FILE.test(url ?? "")));
    const isRich = Boolean(payload.presentation ?? payload.interactive);
    const isSpecial = isRich || Object.keys(payload.channelData ?? {}).length > 0;
    const hasText = text.trim() !== "";
    if (isVoice || isSpecial || !hasText) {
      const isEcho = payload.ttsSupplement?.visibleTextAlreadyDelivered === true;
      return { as: "stock", carriesReply: kind === "final" && (hasText || isRich) && !isEcho && !isError };
    }
    if (!hasMedia && payload.isReasoning) return { as: "progress", event: { type: "reasoning", text } };
    if (!hasMedia && payload.isCommentary) return { as: "progress", event: { type: "commentary", text } };
    if (kind === "tool") {
      if (hasMedia || isError) return { as: "stock", carriesReply: false };
      if (text.startsWith(COMMENTARY))
        return { as: "progress", event: { type: "commentary", text: text.slice(COMMENTARY.length) } };
      const summary = parseToolSummary(text);
      return summary ? { as: "progress", event: { type: "tool-summary", ...summary } } : { as: "stock", carriesReply: false };
    }
    const isNotice = payload.isStatusNotice || payload.isCompactionNotice || payload.isFallbackNotice;
    if (isNotice && !hasMedia) return { as: "notice", text };
    const media = hasMedia ? { ...payload, text: void 0 } : void 0;
    const said = kind === "block" ? withoutDirectives(text) : text;
    const answer = payload.isReasoning || payload.isCommentary ? "" : said;
    return {
      as: "reply",
      event: isError ? { type: "error", text } : { type: "answer", text: answer, block: kind === "block" },
      media
    };
  }

  // card/session/turn-card.ts
  var TurnCard = class {
    constructor(stage, state, isTask = false) {
      this.stage = stage;
      this.state = state;
      this.isTask = isTask;
    }
    stage;
    state;
    isTask;
    isClosed = false;
    /** The reply as the chat has it, once the turn has closed. */
    published = "";
    card;
    /** The live card holds all of `published`, so that a later reply can join it there. */
    isAmendable = true;
    closedOn;
    isPlain = false;
    /** Snapshots come far faster than writes, so only the one that gets shown is looked at. */
    unread;
    laidOut;
    closing = Promise.resolve();
    get turn() {
      const text = this.unread;
      this.unread = void 0;
      if (text !== void 0) this.step({ type: "draft", text: this.stage.clean(text) });
      return this.state;
    }
    get messageId() {
      return this.card?.messageId;
    }
    /** Whether the chat has words of the agent's from this turn. */
    get hasSpoken() {
      const { draft, reasoning, entries } = this.state;
      const hasAside = draft !== "" || reasoning !== "" || entries.some(({ kind }) => kind === "note");
      return this.published !== "" || hasAside && this.messageId !== void 0;
    }
    /** Whether the answer so far runs on beyond this card. */
    get isFull() {
      return this.layout().isFull;
    }
    open() {
      this.live().touch();
    }
    apply(event) {
      if (this.isClosed) return;
      if (event.type === "draft" && this.growsOutOfSight(event.text)) return void (this.unread = event.text);
      const hadDraft = this.hasDraft;
      if (event.type === "draft") this.unread = event.text;
      else this.step(event);
      if (this.hasDraft !== hadDraft) this.card?.hurry();
      if (this.card || hasSubstance(this.turn)) this.open();
    }
    /**
     * Ends the turn, with `last` as its last event. May be called again for a reply that comes later still.
     * Rejects if Feishu took the reply in no form.
     */
    close(outcome, last) {
      this.isClosed = true;
      const closed = this.closing.then(() => {
        if (last) this.step(last);
        this.step({ type: "end", outcome: outcome(this.turn) });
        return this.publish(last && "text" in last ? last.text : "");
      });
      this.closing = closed.catch(() => void 0);
      return closed;
    }
    /** Resolves once every close that was asked for is over. */
    async settled() {
      await this.closing;
    }
    /** Our own code has failed, and the plugin has sent `reply`. Never rejects. */
    async abandon(reply) {
      const holdsAnswer = this.published !== "" || this.state.answers.some((answer) => answer !== reply);
      [this.isClosed, this.isAmendable] = [true, false];
      this.published ||= reply;
      try {
        if (!holdsAnswer) await this.withdraw(this.words.moved);
      } catch (error) {
        this.stage.journal.fault(error);
      }
    }
    get hasDraft() {
      return this.unread !== void 0 || this.state.draft !== "";
    }
    /** Once the first page is full, more of the same draft changes nothing on the card. */
    growsOutOfSight(draft) {
      const { laidOut, state } = this;
      if (laidOut?.turn !== state || !laidOut.layout.isFull) return false;
      return state.draft !== "" && !state.draftIsOld && draft.length >= state.draft.length;
    }
    get words() {
      return CARD_WORDS[this.stage.look.settings.language];
    }
    step(event) {
      this.state = advance(this.turn, event, Date.now());
    }
    live() {
      return this.card ??= new LiveCard(this.stage, {
        view: () => this.layout().card,
        simplify: () => {
          const wasPlain = this.isPlain;
          [this.isPlain, this.laidOut] = [true, void 0];
          return !wasPlain;
        }
      });
    }
    layout() {
      const { turn } = this;
      if (this.laidOut?.turn !== turn) {
        this.laidOut = {
          turn,
          layout: layOut(turn, { ...this.stage.look, note: this.stage.note(), plain: this.isPlain })
        };
      }
      return this.laidOut.layout;
    }
    async publish(newest) {
      const { turn, published } = this;
      const wasInterrupted = turn.outcome === "failed" || turn.outcome === "stopped";
      if (!this.isTask && !hasSubstance(turn) && !(this.card && wasInterrupted)) return this.withdraw();
      const shown = replyText(turn, this.stage.look.pageChars);
      const reply = turn.answers.length + turn.errors.length > 0 ? shown : "";
      if (this.isAmendable && await this.finishCard()) {
        const layout = this.layout();
        [this.published, this.closedOn] = [reply, layout.card];
        if (layout.pages.length === 0 || turn.outcome === "working") return;
        [this.published, this.isAmendable] = [shown, false];
        return this.stage.outbox.sendPages(layout);
      }
      if (this.isAmendable && (published !== "" || reply === "")) {
        await this.card?.replaceWith(this.closedOn ?? this.mark(""));
      }
      this.isAmendable = false;
      if (reply === "" || repeatsAnswer([published], reply)) return;
      if (published === "") await this.sendInstead(reply);
      else
        await this.stage.outbox.sendText(reply.startsWith(published) ? reply.slice(published.length) : newest);
      this.published = reply;
    }
    async finishCard() {
      try {
        return await this.live().finish();
      } catch (error) {
        this.stage.journal.fault(error);
        return false;
      }
    }
    /** The card goes only once the message is there, so that the chat is never left with less. */
    async sendInstead(reply) {
      try {
        await this.stage.outbox.sendText(reply);
      } catch (error) {
        if (error instanceof Undelivered) await this.card?.replaceWith(this.mark("", "failed"));
        throw error;
      }
      await this.withdraw(this.words.moved);
    }
    async withdraw(notice = "") {
      const { card } = this;
      this.card = void 0;
      await card?.withdraw(() => this.mark(notice));
    }
    /** The closed card with a notice in place of the answer. */
    mark(notice, outcome = this.state.outcome ?? "done") {
      const bare = { ...this.state, outcome, answers: [], errors: [], draft: "", reasoning: "" };
      const { card } = layOut(bare, this.stage.look);
      return notice ? { ...card, content: grey(notice), summary: notice } : card;
    }
  };

  // card/session/run.ts
  var HOLD_WINDOW_MS = 8e3;
  var HOLD_WINDOWS = 3;
  var TICK_MS = { least: 3e4, most: 3e5 };
  var ABANDON_MS = 2 * 36e5;
  var KEPT_EARLY = 200;
  function keep(list, item) {
    if (list.push(item) > KEPT_EARLY) list.shift();
  }
  var Run = class {
    constructor(setting) {
      this.setting = setting;
      this.card = new TurnCard(setting.stage, startTurn(Date.now()), setting.role === "task");
      this.isAudible = setting.role === "task";
    }
    setting;
    card;
    state = "running";
    id;
    isIdle = false;
    /** The card closed while the run may go on. Its next sign of life opens another. */
    mayResume = false;
    activeAt = Date.now();
    tickedAt = 0;
    timer;
    unsubscribe;
    earlyEnds = [];
    strangers = [];
    /** The arguments of spawn calls that have not returned, by call id. */
    spawning = /* @__PURE__ */ new Map();
    /** The core gates its callbacks in a muted chat, but not its bus. So one callback must come first. */
    isAudible;
    follow(id) {
      this.id = id;
      this.state = "running";
      this.arm();
    }
    /** Progress, from one of the core's callbacks. */
    feed(event) {
      this.isAudible = true;
      this.activeAt = Date.now();
      this.resume();
      if (this.card.isClosed) return;
      this.card.apply(event);
      if (event.type === "tool-start") {
        const end = this.earlyEnds.find(({ id }) => id === event.id);
        if (end) this.card.apply(end);
      }
      if (!this.timer) this.arm();
    }
    /** How the run ended, or that it has started again. */
    report(state) {
      if (this.state === "stopped" && state !== "running") return;
      this.state = state;
      this.activeAt = Date.now();
      this.arm();
    }
    /** The dispatcher has nothing more to deliver, for now. */
    idle() {
      if (!this.isIdle) this.activeAt = Date.now();
      this.isIdle = true;
      if (this.state !== "running" || this.card.turn.answers.length > 0) return this.end();
      this.arm();
      return Promise.resolve();
    }
    /** Closes on a reply that OpenClaw has delivered. Rejects if it could not be sent. */
    async conclude(last) {
      if (this.state === "running") this.state = "done";
      this.resume();
      await this.close(last);
    }
    /** Closes on what there is. Never rejects. */
    async end() {
      try {
        await (this.card.isClosed ? this.card.settled() : this.close());
      } catch (error) {
        if (!(error instanceof Undelivered)) this.setting.stage.journal.fault(error);
      }
    }
    hear(event) {
      if (event.stream !== "tool" && event.stream !== "lifecycle") {
        if (event.runId === this.id) this.activeAt = Date.now();
      } else if (event.runId !== this.id) {
        if (this.spawning.size > 0) keep(this.strangers, event);
      } else if (event.stream === "lifecycle") {
        const state = readLifecycle(fields(event.data));
        if (state) this.report(state);
      } else {
        this.activeAt = Date.now();
        this.hearTool(fields(event.data));
      }
    }
    hearTool(data) {
      const isTask = this.setting.role === "task";
      const start = readToolStart(data);
      const end = readToolEnd(data);
      if (start && filled(data.name) === SPAWN_TOOL) this.spawning.set(data.toolCallId, data.args);
      if (end?.name === SPAWN_TOOL) this.hearSpawn(end);
      if (isHidden(data)) return;
      if (start && isTask) this.feed(start);
      if (!end) return;
      if (isTask || end.id === void 0 || this.card.turn.recentIds.includes(end.id)) this.card.apply(end);
      else if (end.failed || end.exitCode) keep(this.earlyEnds, end);
    }
    hearSpawn({ id, result }) {
      const child = readSpawn(this.spawning.get(id), result);
      const missed = this.strangers.filter(({ runId }) => runId === child?.runId);
      this.spawning.delete(id);
      if (this.spawning.size === 0) this.strangers = [];
      if (child && this.isAudible) this.setting.onSpawn(child, missed);
    }
    resume() {
      if (!this.mayResume) return;
      this.mayResume = false;
      this.card = new TurnCard(this.setting.stage, resumeTurn(this.card.turn, Date.now()));
    }
    async close(last) {
      this.release();
      this.mayResume = this.state === "running" && answerOf(this.card.turn) === "";
      try {
        await this.card.close((turn) => this.outcome(turn), last);
      } finally {
        this.setting.onClosed();
      }
    }
    outcome({ answers, errors }) {
      if (this.state === "stopped" || this.state === "failed") return this.state;
      if (answers.length > 0) return "done";
      if (errors.length > 0) return "failed";
      return this.state === "done" ? "done" : "working";
    }
    /** How long after its last sign of life the card closes. */
    patienceMs() {
      if (this.setting.role === "reply" && !this.isIdle) return ABANDON_MS;
      if (this.state !== "running") return this.state === "failed" && !this.isIdle ? HOLD_WINDOW_MS : 0;
      if (!this.isIdle) return ABANDON_MS;
      return HOLD_WINDOW_MS * (this.card.turn.callCount > 0 ? HOLD_WINDOWS : 1);
    }
    arm() {
      if (this.card.isClosed) return;
      if (this.id !== void 0) {
        this.unsubscribe ??= this.setting.bus?.onAgentEvent((event) => this.guard(() => this.hear(event)));
      }
      clearTimeout(this.timer);
      const leftMs = this.activeAt + this.patienceMs() - Date.now();
      this.timer = setTimeout(() => this.guard(() => this.wake()), Math.min(leftMs, TICK_MS.least));
      if (leftMs > TICK_MS.least) this.timer.unref();
    }
    wake() {
      const now = Date.now();
      const quietMs = now - this.activeAt;
      if (quietMs >= this.patienceMs()) return void this.end();
      const { activity, clock } = this.card.turn;
      const dueMs = Math.min(TICK_MS.most, Math.max(TICK_MS.least, quietMs / 4));
      if (activity === "tool" && now - Math.max(clock, this.tickedAt) >= dueMs) {
        this.tickedAt = now;
        this.card.apply({ type: "tick" });
      }
      this.arm();
    }
    release() {
      clearTimeout(this.timer);
      this.unsubscribe?.();
      this.timer = this.unsubscribe = void 0;
      [this.earlyEnds, this.strangers] = [[], []];
      this.spawning.clear();
    }
    guard(step) {
      try {
        step();
      } catch (error) {
        this.setting.stage.journal.fault(error);
      }
    }
  };

  // card/session/reply.ts
  var UNSEEN = { visibleReplySent: false };
  var KEPT_HIDDEN = 256;
  var Reply = class {
    constructor(setting) {
      this.setting = setting;
    }
    setting;
    run;
    isFollowUp = false;
    isIdle = false;
    hiddenIds = [];
    /** Media from a block, which waits for the pages of a long answer. */
    heldMedia = [];
    /** The plugin's options, with our callbacks in place of those that write to its card. */
    options({ replyOptions: stock }) {
      const plain = this.setting.plain.replyOptions;
      const kept = Object.entries(stock).filter(([name, value]) => typeof value !== "function" || plain[name]);
      const on = (read) => this.guarded((data) => this.progress(fields(data), read));
      const also = (name, ours) => ({
        [name]: (...args) => {
          this.guarded(ours)(...args);
          return call(plain[name] && stock[name], args);
        }
      });
      const text = (type) => on(({ text: text2 }) => typeof text2 === "string" && text2 ? { type, text: text2 } : void 0);
      return {
        ...Object.fromEntries(kept),
        // With the first, tool events come though `verbose` is off. With the second, `verbose` adds no posts.
        suppressDefaultToolProgressMessages: true,
        suppressToolProgressMessages: true,
        preserveProgressCallbackStartOrder: true,
        ...also("onModelSelected", (...args) => call(plain.onModelSelected, args)),
        ...also("onAgentRunStart", (id) => this.start(filled(id))),
        ...also("onAgentRunTerminalOutcome", (how) => this.run?.report(how === "failed" ? "failed" : "done")),
        onAssistantMessageStart: on(() => ({ type: "message-start" })),
        onPartialReply: text("draft"),
        ...stock.onReasoningStream !== void 0 && { onReasoningStream: text("reasoning") },
        onToolStart: on(readToolStart),
        onItemEvent: on(readItem),
        onCommandOutput: on(readCommandOutput),
        onCompactionStart: on(() => ({ type: "compaction", active: true })),
        onCompactionEnd: on(() => ({ type: "compaction", active: false }))
      };
    }
    /** The plugin's dispatcher hooks, with ours in place. */
    hooks() {
      const { stock, plain } = this.setting;
      return {
        deliver: (payload, info) => this.deliver(payload, info),
        onReplyStart: () => this.setting.counted(() => plain.onReplyStart?.()),
        onCleanup: () => this.setting.counted(() => plain.onCleanup?.()),
        onIdle: () => this.idle(),
        onSkip: (payload, info) => {
          if (info.kind === "final" && info.reason === "silent") this.guarded(() => this.silence())();
          return stock.onSkip?.(payload, info);
        }
      };
    }
    /** The plugin warns the chat when a turn showed nothing, and does not know of our card. */
    async ensureVisible(warn) {
      await this.run?.end();
      return this.run?.card.hasSpoken ? false : warn();
    }
    start(id) {
      const { stage, opensAtOnce, bus } = this.setting;
      if (this.run && !this.run.card.isClosed && !this.isFollowUp) return this.run.follow(id);
      this.isFollowUp = this.isIdle;
      this.run = void 0;
      if (this.isFollowUp && !bus) return;
      this.run = this.isFollowUp ? this.detached("follow-up") : this.newRun(stage, "reply", () => this.report());
      this.run.follow(id);
      if (opensAtOnce && !this.isFollowUp) this.run.card.open();
    }
    newRun(stage, role, onClosed) {
      const onSpawn = (child, missed) => {
        const task = this.detached("task", child);
        task.follow(child.runId);
        task.card.open();
        for (const event of missed) task.hear(event);
      };
      return new Run({ stage, bus: this.setting.bus, role, onSpawn, onClosed });
    }
    detached(role, task) {
      const stage = this.setting.stageFor(task);
      return this.newRun(stage, role, () => stage.journal.report());
    }
    progress(data, read) {
      const id = callId(data);
      if (id !== void 0 && this.hiddenIds.includes(id)) return;
      if (isHidden(data)) {
        if (id !== void 0 && data.kind !== "command")
          this.hiddenIds = [...this.hiddenIds.slice(-KEPT_HIDDEN), id];
        return;
      }
      const event = read(data);
      if (!event || this.isFollowUp && event.type === "draft") return;
      if (!this.run && !this.isIdle && event.type !== "compaction") this.start(void 0);
      this.run?.feed(event);
    }
    silence() {
      this.run?.card.apply({ type: "silence" });
      this.run?.report("done");
    }
    async deliver(payload, info) {
      const { stock, plain, stage } = this.setting;
      const { run } = this;
      const through = (dispatcher, what = payload, as = info) => this.setting.counted(() => dispatcher.deliver(what, as));
      if (!run) return through(stock);
      let sorted;
      try {
        sorted = sortPayload(payload, info.kind);
        await this.show(run, sorted, info);
      } catch (error) {
        if (error instanceof Undelivered) throw error;
        stage.journal.fault(error);
        const result = await through(plain, payload, info.kind === "block" ? { ...info, kind: "final" } : info);
        if (info.kind === "final") await run.card.abandon(payload.text ?? "");
        return result;
      }
      if (sorted.as === "stock") return through(stock);
      if (sorted.as === "progress") return UNSEEN;
      if (sorted.as === "reply" && sorted.media) this.heldMedia.push(sorted.media);
      if (this.heldMedia.length > 0 && (run.card.isClosed || !run.card.isFull)) await this.sendMedia(info);
      const id = sorted.as === "reply" ? run.card.messageId : void 0;
      return { visibleReplySent: true, content: payload.text, ...id && { messageIds: [id] } };
    }
    async sendMedia(info) {
      for (let media; media = this.heldMedia.shift(); ) {
        const payload = media;
        await this.setting.counted(() => this.setting.stock.deliver(payload, info));
      }
    }
    async show(run, sorted, { kind }) {
      switch (sorted.as) {
        case "progress":
          return run.feed(sorted.event);
        case "notice":
          return this.setting.stage.outbox.sendText(sorted.text);
        case "stock":
          return sorted.carriesReply ? run.conclude({ type: "silence" }) : void 0;
        case "reply":
          return kind === "final" || run.card.isClosed ? run.conclude(sorted.event) : run.feed(sorted.event);
      }
    }
    /** The core does not wait for this everywhere, nor catch what it throws. */
    async idle() {
      const { stock, plain, stage } = this.setting;
      this.isIdle = true;
      const steps = [
        async () => {
          if (!this.isFollowUp) await this.run?.idle();
          await this.sendMedia({ kind: "block" });
        },
        () => this.setting.counted(() => plain.onIdle?.()),
        () => stock.onIdle?.()
      ];
      for (const result of await Promise.allSettled(steps.map(async (step) => await step()))) {
        if (result.status === "rejected") stage.journal.fault(result.reason);
      }
      await sleep(0);
      if (this.run?.card.isClosed) this.report();
    }
    report() {
      if (this.isIdle && !this.isFollowUp) this.setting.stage.journal.report();
    }
    /** Like the plugin's own callbacks, ours say that they have delivered nothing. */
    guarded(callback) {
      return (...args) => {
        try {
          callback(...args);
        } catch (error) {
          this.setting.stage.journal.fault(error);
        }
        return false;
      };
    }
  };
  var call = (callback, args) => typeof callback === "function" ? Reflect.apply(callback, void 0, args) : void 0;

  // card/host/shapes.ts
  function asStock(hooks, replyOptions) {
    if (typeof hooks.deliver !== "function") throw new TypeError("The dispatcher has no deliver function");
    return { ...hooks, replyOptions: fields(replyOptions) };
  }
  function withFallback(made, reply) {
    const warn = made.ensureNoVisibleReplyFallback;
    if (typeof warn !== "function") return made;
    const ensureNoVisibleReplyFallback = (...args) => reply.ensureVisible(() => Reflect.apply(warn, made, args));
    return { ...made, ensureNoVisibleReplyFallback };
  }
  function planShape(factory) {
    const stockOf = ({ dispatcherOptions, delivery, replyOptions }) => asStock({ ...fields(dispatcherOptions), deliver: fields(delivery).deliver }, replyOptions);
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
          delivery: { ...fields(made.delivery), deliver },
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
        return asStock(hooks, made.replyOptions);
      },
      build(params, engage) {
        const { made, hooks } = capture(params);
        const stock = asStock(hooks, made.replyOptions);
        const reply = engage(stock);
        if (!reply) return factory(params);
        const options = reply.options(stock);
        const make = fields(runtime().channel?.reply)[MAKER];
        const { dispatcher, markDispatchIdle, replyOptions } = make({ ...hooks, ...reply.hooks() });
        return {
          ...withFallback(made, reply),
          dispatcher,
          markDispatchIdle,
          replyOptions: { ...replyOptions, ...options }
        };
      }
    };
  }
  var shapeOf = (factory, runtime) => String(factory).includes(MAKER) ? dispatcherShape(factory, runtime) : planShape(factory);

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
  function getSpecificMessage(reference, lang) {
    return store$1?.get(reference)?.get(lang);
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
  function _isValidObjectKey(object$1, key) {
    return Object.prototype.hasOwnProperty.call(object$1, key) && key !== "__proto__" && key !== "prototype" && key !== "constructor";
  }
  // @__NO_SIDE_EFFECTS__
  function _joinExpects(values$1, separator) {
    const list = [...new Set(values$1)];
    if (list.length > 1) return `(${list.join(` ${separator} `)})`;
    return list[0] ?? "never";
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
    /** The host lacks what one of these checks needs. */
    "cannot-check"
  ];

  // card/contract/proof.ts
  var DATA_FOLDER = "feishu-patch";
  var PROOF_FILE = "alive.json";
  var DELIVERIES = ["card", "fallback", "failed"];
  var number2 = pipe(number(), finite());
  var part = (entries) => fallback(optional(object(entries)), void 0);
  var ProofOfLife = object({
    version: number2,
    revision: number2,
    pid: number2,
    /** When the gateway loaded the patched bundle. */
    loadedAt: number2,
    /** The last turn that the patch handled, with its number of Feishu calls. Revision 1 gives no `delivery`. */
    lastTurn: part({ at: number2, calls: number2, delivery: optional(picklist(DELIVERIES)) }),
    /** What Feishu last refused for good. Cleared by a later turn of that account in which nothing is refused. */
    lastError: part({
      at: number2,
      code: number2,
      account: string(),
      /** The scopes that Feishu said are missing, and its link to grant them. */
      scopes: optional(array(string())),
      link: optional(string())
    }),
    /** Why a turn was last left to the plugin. Cleared by a later turn of that account that gets a card. */
    lastSkip: part({ at: number2, reason: picklist(GATE_REASONS), account: string() })
  });

  // card/contract/revision.ts
  var REVISION = 2;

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

  // card/host/store.ts
  var Store = class {
    /** `stateDir` throws while the plugin has no runtime. */
    constructor(stateDir) {
      this.stateDir = stateDir;
    }
    stateDir;
    fs = process.getBuiltinModule("node:fs");
    path = process.getBuiltinModule("node:path");
    proof = {
      version: 1,
      revision: REVISION,
      pid: process.pid,
      loadedAt: Date.now()
    };
    hasProof = false;
    wasRemoved = false;
    settings() {
      return parseSettings(this.read(SETTINGS_FILE));
    }
    /** Whether new turns are to be left to the plugin. */
    isDismissed() {
      return this.isRemoved() || isDismissed(this.read(STATE_FILE), this.proof.loadedAt);
    }
    recordLoad() {
      this.writeProof({ makeFolder: true });
    }
    recordSkip(account, reason) {
      this.proof.lastSkip = { at: Date.now(), reason, account };
      this.writeProof();
    }
    recordTurn(account, calls, refusedCode) {
      const at = Date.now();
      this.proof.lastTurn = { at, calls };
      if (refusedCode !== void 0) this.proof.lastError = { at, code: refusedCode, account };
      else if (this.proof.lastError?.account === account) this.proof.lastError = void 0;
      if (this.proof.lastSkip?.account === account) this.proof.lastSkip = void 0;
      this.writeProof();
    }
    /** The app deletes the proof when the patch is removed, which can be long before the gateway restarts. */
    isRemoved() {
      try {
        this.wasRemoved ||= this.hasProof && !this.fs.statSync(this.file(PROOF_FILE), { throwIfNoEntry: false });
      } catch {
      }
      return this.wasRemoved;
    }
    file(name) {
      return this.path.join(this.stateDir(), DATA_FOLDER, name);
    }
    /** A file's JSON: `{}` where there is no file, and undefined where it cannot be read. */
    read(name) {
      try {
        const file = this.file(name);
        const stat = this.fs.statSync(file, { throwIfNoEntry: false });
        if (!stat) return {};
        const isReadable = stat.isFile() && stat.size <= MAX_SETTINGS_BYTES;
        return isReadable ? settingsJson(this.fs.readFileSync(file)) : void 0;
      } catch {
        return void 0;
      }
    }
    writeProof({ makeFolder = false } = {}) {
      if (this.isRemoved()) return;
      try {
        const file = this.file(PROOF_FILE);
        const temporary = `${file}.${process.pid}.tmp`;
        if (makeFolder) this.fs.mkdirSync(this.path.dirname(file), { recursive: true });
        try {
          this.fs.writeFileSync(temporary, `${JSON.stringify(this.proof)}
`);
          this.fs.renameSync(temporary, file);
          this.hasProof = true;
        } finally {
          this.fs.rmSync(temporary, { force: true });
        }
      } catch {
      }
    }
  };

  // card/session/wrap.ts
  var TIMEOUT_MS = 15e3;
  var STOCK_CHUNK_CHARS = 4e3;
  function withoutCards(cfg) {
    const feishu = cfg.channels?.feishu ?? {};
    const accounts = Object.entries(feishu.accounts ?? {}).map(
      ([id, account]) => [id, { ...account, renderMode: "raw" }]
    );
    const raw = {
      ...feishu,
      renderMode: "raw",
      ...feishu.accounts && { accounts: Object.fromEntries(accounts) }
    };
    return { ...cfg, channels: { ...cfg.channels, feishu: raw } };
  }
  function lookUp(map, key, make) {
    if (!map.has(key)) map.set(key, make());
    return map.get(key);
  }
  var Wrapper = class {
    /** `sdk` is filled in as its modules load. */
    constructor(seam, sdk) {
      this.seam = seam;
      this.sdk = sdk;
      this.shape = shapeOf(seam.createFeishuReplyDispatcher, seam.getFeishuRuntime);
      this.stockCalls = new StockCalls(seam.Lark);
      this.store = new Store(() => seam.getFeishuRuntime().state.resolveStateDir(process.env));
    }
    seam;
    sdk;
    store;
    shape;
    stockCalls;
    accounts = /* @__PURE__ */ new Map();
    loads = /* @__PURE__ */ new Map();
    /** Takes the place of `createFeishuReplyDispatcher`. */
    create = (params) => {
      try {
        return this.shape.build(params, (stock) => this.engage(params, stock));
      } catch (error) {
        params.runtime.error?.(`feishu-patch: this turn is left to the plugin (${describeFault(error)})`);
        return this.seam.createFeishuReplyDispatcher(params);
      }
    };
    engage(params, stock) {
      const { seam, sdk, shape } = this;
      const account = seam.resolveFeishuRuntimeAccount({ cfg: params.cfg, accountId: params.accountId });
      const id = account.accountId;
      const state = lookUp(this.accounts, id, () => ({ id, pausedUntil: 0 }));
      if (Date.now() < state.pausedUntil) return void 0;
      const { checksHooks } = shape;
      const admission = admit(params, stock, { sdk, checksHooks, renderMode: account.config?.renderMode });
      if (!admission) return void 0;
      const plain = shape.read({ ...params, cfg: withoutCards(params.cfg) });
      const stageFor = this.stages({ ...admission, params, account, state, stock, plain });
      const stage = stageFor();
      const { events } = seam.getFeishuRuntime();
      return new Reply({
        ...{ stock, plain, stage, stageFor },
        bus: events?.onAgentEvent ? events : void 0,
        opensAtOnce: admission.opensAtOnce,
        counted: (call2) => this.stockCalls.within({ journal: stage.journal }, call2)
      });
    }
    stages(turn) {
      const { seam, store } = this;
      const { params, account, state, isGroup } = turn;
      const connection = this.connect(account);
      const route = routeOf(params);
      const receiveIdType = seam.resolveReceiveIdType(route.to);
      const common = { settings: store.settings(), isGroup, pageChars: account.config?.textChunkLimit };
      return (task) => {
        const journal = new Journal(state, {
          log: (line3) => params.runtime.log?.(line3),
          error: (line3) => params.runtime.error?.(line3),
          recordTurn: store.recordTurn.bind(store)
        });
        const api = new Api(connection, journal);
        const line2 = { api, journal, chat: new Chat(api, route, receiveIdType) };
        const header = task ? taskHeader(this.taskName(params, task), common.settings) : this.header(params);
        const note = () => {
          const model = turn.stock.responsePrefixContextProvider?.() ?? {};
          return seam.resolveCardNote?.(params.agentId, params.identity, model);
        };
        return {
          ...line2,
          outbox: new Outbox(line2, this.senders(turn, journal, CARD_WORDS[common.settings.language].fileName)),
          look: { ...common, header },
          note: task ? () => void 0 : note,
          clean: (draft) => seam.stripReasoningTagsFromText?.(draft, { mode: "strict", trim: "both" }) ?? draft
        };
      };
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
    senders({ params, account, plain }, journal, fileName) {
      const { sendMediaFeishu: sendMediaFeishu2 } = this.seam;
      const { cfg, accountId } = params;
      return {
        chars: account.config?.textChunkLimit ?? STOCK_CHUNK_CHARS,
        // Only a final carries the turn's mentions, and the plugin drops a final that repeats an earlier one.
        text: async (text, isFirst, uuids) => await this.stockCalls.within(
          { journal, uuids },
          () => plain.deliver({ text }, { kind: isFirst ? "final" : "tool" })
        ),
        file: sendMediaFeishu2 && (async (text, uuids) => await this.stockCalls.within(
          { journal, uuids },
          () => sendMediaFeishu2({ ...routeOf(params), cfg, accountId, fileName, mediaBuffer: Buffer.from(text) })
        ))
      };
    }
    header({ agentId, identity }) {
      const header = this.seam.resolveCardHeader?.(agentId, identity);
      const template = this.seam.resolveFeishuCardTemplate?.(header?.template) ?? "blue";
      return header && { title: header.title, template };
    }
    taskName({ cfg, agentId: parentId }, { label, agentId = parentId }) {
      return safeLine(label ?? this.seam.resolveAgentOutboundIdentity?.(cfg, agentId)?.name ?? agentId, 40);
    }
  };

  // card/entry.ts
  var SDK_MODULES = ["openclaw/plugin-sdk/plugin-runtime", "openclaw/plugin-sdk/session-store-runtime"];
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
        Lark: optional2(() => Lark)
      },
      sdk
    );
    createFeishuReplyDispatcher = wrapper.create;
    const imports = SDK_MODULES.map(async (name) => Object.assign(sdk, await import(name)));
    void Promise.allSettled(imports).then(() => wrapper.store.recordLoad());
  } catch (error) {
    console.error(`feishu-patch: not loaded, the plugin runs unpatched (${describeFault(error)})`);
  }
})();
