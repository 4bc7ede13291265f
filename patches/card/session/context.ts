// All that a job needs: its way to the chat, its look, and what it must mask.
import type { Account, FileSdk, ReplyParams, Sdk, StockReply } from '../contract/host-types';
import type { Seam } from '../contract/seam';
import type { CardSettings } from '../contract/settings';
import type { Fields } from '../contract/values';
import { AnswerImages } from '../feishu/answer-images';
import { ApprovalRecords } from '../host/approvals';
import { buttonValue } from '../host/clicks';
import { isGroupChat, isMuted } from '../host/gate';
import { selectModel } from '../host/options';
import { Permissions } from '../host/permissions';
import { credentialsOf, secretsOf } from '../host/secrets';
import { readUsage } from '../host/session-entry';
import type { HostSignals } from '../host/signals';
import type { Spawned } from '../host/spawns';
import { imageReader } from '../host/workspace-images';
import { safeLine, type Secrets } from '../model/redact';
import type { Usage } from '../model/turn-state';
import { taskHeader, type Look } from '../view/layout';
import { CARD_WORDS } from '../view/words';
import type { ChatChannel, ChatChannels } from './channels';

const NAME_CHARS = 40;

export interface JobContext extends ChatChannel {
  accountId: string;
  sessionKey?: string;
  chatId: string;
  /** The ids by which OpenClaw may name the chat: its own and, for a direct one, its person's. A task has none. */
  chatIds: readonly string[];
  /** The message at the top of its thread. */
  threadId?: string;
  /** Set for a background task: the id of its run, its name, and the session of the job that it is part of. */
  task?: { id: string; name: string; requester?: string };
  look: Look;
  /** What a click on its card brings back. */
  ticket: string;
  /** Where in the chat a click is taken to be typed. */
  place: Fields;
  approvalRecords: ApprovalRecords;
  /** The asker, if OpenClaw would take their approval, and else those whom the config names. */
  approvers(): string[];
  images: AnswerImages;
  hostSignals: HostSignals;
  /** All that the gateway keeps secret, and those of them that are its own. */
  secrets: Secrets;
  credentials: Secrets;
  /** The footer, which names the model once that is selected. */
  note(): string | undefined;
  selectModel(selection: Fields): void;
  /** Where the footer shows it. Never rejects. */
  readUsage?: () => Promise<Usage>;
  /** Takes reasoning tags out of a draft. */
  clean(draft: string): string;
  /** Runs the plugin's code so that its calls count towards this job. */
  counted<T>(call: () => T): T;
  /** The plugin's own delivery, as configured and with streaming off. */
  deliverStock: StockReply['deliver'];
  deliverPlain: StockReply['deliver'];
  /** Asks the gate again. */
  isMuted(): Promise<boolean>;
  forTask(task: Spawned): JobContext;
  /** For a card in this person's direct chat. Undefined if that is muted. Never rejects. */
  forApprover(person: string): Promise<JobContext | undefined>;
}

/** What the jobs of one gateway share. */
export interface Gateway {
  seam: Seam;
  sdk: Sdk;
  channels: ChatChannels;
  signals: HostSignals;
  loadFileSdk: () => Promise<Partial<FileSdk>>;
  /** The plugin's dispatcher with streaming off. */
  plainReply(params: ReplyParams): StockReply;
}

/** What one agent is asked, by one message that is to get a card. */
export interface JobRequest {
  params: ReplyParams;
  account: Account;
  /** As they were when the message came. They hold for its background tasks too. */
  settings: CardSettings;
  asker?: string;
  stock: StockReply;
  /** The same with streaming off. It opens no card. */
  plain: StockReply;
  /** Where a click can be taken: the place in the chat at which it counts as typed. */
  place?: Fields;
  /** Other agents answer in the same chat, so the card must say whose it is. */
  isOneOfSeveral: boolean;
}

function agentHeader(
  seam: Seam,
  { params: { agentId, identity }, isOneOfSeveral }: JobRequest,
): Look['header'] {
  const header = seam.resolveCardHeader?.(agentId, identity);
  const title = header?.title ?? (isOneOfSeveral ? (identity?.name ?? agentId) : undefined);
  const template = seam.resolveFeishuCardTemplate?.(header?.template) ?? 'blue';
  return title === undefined ? undefined : { title, template };
}

async function approverContext(
  gateway: Gateway,
  request: JobRequest,
  person: string,
): Promise<JobContext | undefined> {
  const { cfg, agentId, accountId, runtime, identity } = request.params;
  const peer = { kind: 'direct', id: person };
  const route = gateway.seam
    .getFeishuRuntime()
    .channel?.routing?.resolveAgentRoute?.({ cfg, channel: 'feishu', accountId, peer });
  const params = {
    cfg,
    agentId,
    accountId,
    runtime,
    chatId: person,
    sendTarget: `user:${person}`,
    skipReplyToInMessages: true,
  };
  if (await isMuted({ ...params, ...route }, gateway.sdk)) return undefined;
  const plain = gateway.plainReply(params);
  const place = request.place && { chat_type: 'p2p' };
  const context = createContext(gateway, { ...request, params, asker: person, stock: plain, plain, place });
  const title = `${CARD_WORDS[request.settings.language].approval.title} · ${identity?.name ?? agentId}`;
  const task = context.forTask({ runId: context.ticket });
  return { ...task, look: { ...task.look, header: { title, template: 'orange' } } };
}

/** To be called in the async context of the inbound message. */
export function createContext(gateway: Gateway, request: JobRequest): JobContext {
  const { seam, sdk, channels } = gateway;
  const { params, account, settings, asker, stock, plain, place } = request;
  const isGroup = isGroupChat(params);
  const secrets = secretsOf(params.cfg, account, process.env);
  const credentials = credentialsOf(params.cfg, account, process.env);
  const newChannel = channels.to(request, settings);
  const runtime = seam.getFeishuRuntime();
  // From 2026.9 the plugin finds its runtime only in the async context of its own calls, which the bus's events lack.
  const inScope = process.getBuiltinModule('node:async_hooks').AsyncLocalStorage.snapshot();
  const permissions = new Permissions(params.cfg, account, sdk);
  const groupId = isGroup ? params.chatId : undefined;
  const mayApprove = asker !== undefined && permissions.mayApprove(asker, groupId);
  const mayStop =
    settings.stopButton === 'on' && asker !== undefined && permissions.mayCommand(asker, groupId);
  const readImage = imageReader({ params, account, asker, runtime, loadSdk: gateway.loadFileSdk });

  /** What a job and each of its tasks have alike, each with its own count of calls. */
  function common(isTask: boolean, look: Partial<Look>) {
    const channel = newChannel(isTask);
    const images = new AnswerImages(channel, readImage);
    const counted = <T>(call: () => T) => channels.stockCalls.within({ journal: channel.journal }, call);
    const pageChars = account.config?.textChunkLimit;
    const ticket = crypto.randomUUID();
    const buttons = place && {
      valueOf: (choice: object) => buttonValue(ticket, choice),
      mayStop: mayStop && !isTask,
    };
    // In a group, anyone may be the one to click.
    const mayNotApprove = !isGroup && !mayApprove;
    return {
      ...channel,
      accountId: account.accountId,
      chatId: params.chatId,
      look: { settings, isGroup, asker, pageChars, imageKeys: images.keys, buttons, mayNotApprove, ...look },
      ticket,
      place: place ?? {},
      approvalRecords: new ApprovalRecords(runtime, inScope),
      approvers: () => (mayApprove ? [asker] : inScope(() => permissions.approvers())),
      forApprover: (person) => inScope(approverContext, gateway, request, person).catch(() => undefined),
      images,
      hostSignals: gateway.signals,
      secrets,
      credentials,
      selectModel: (selection) =>
        [stock, plain].forEach(({ replyOptions }) => selectModel(replyOptions, selection)),
      clean: (draft) => seam.stripReasoningTagsFromText?.(draft, { mode: 'strict', trim: 'both' }) ?? draft,
      counted,
      deliverStock: (payload, info) => counted(() => stock.deliver(payload, info)),
      deliverPlain: (payload, info) => counted(() => plain.deliver(payload, info)),
      isMuted: () => inScope(isMuted, params, sdk).catch(() => false),
      forTask,
    } satisfies Partial<JobContext>;
  }

  function forTask({ runId, sessionKey, label, agentId = params.agentId }: Spawned): JobContext {
    const given = label ?? seam.resolveAgentOutboundIdentity?.(params.cfg, agentId)?.name ?? agentId;
    const name = safeLine(given, NAME_CHARS, secrets);
    const header = taskHeader(name, settings);
    return {
      ...common(true, { header }),
      task: { id: runId, name, requester: params.sessionKey },
      sessionKey,
      chatIds: [],
      note: () => undefined,
    };
  }

  return {
    ...common(false, { header: agentHeader(seam, request) }),
    sessionKey: params.sessionKey,
    threadId: params.rootId ?? params.replyToMessageId,
    chatIds: asker && !isGroup ? [params.chatId, asker] : [params.chatId],
    note: () =>
      seam.resolveCardNote?.(params.agentId, params.identity, stock.responsePrefixContextProvider?.() ?? {}),
    readUsage: settings.footer === 'usage' ? () => readUsage(params, sdk) : undefined,
  };
}
