// Where a scene's request is shown and decided, by the rules of session/requests.ts. Its asker is the bot's approver.
import type { CardSettings } from '../contract/settings';
import type { Request } from '../model/requests';
import { showsDetail } from '../view/layout';
import type { Script } from './script';

/** The only person in the mock-up. */
export const ASKER = { zh: { id: 'ou_ni', name: '你' }, en: { id: 'ou_you', name: 'You' } };

export const hasRequest = ({ events }: Script): boolean =>
  events.some(({ event }) => event.type === 'request');

function asShown(request: Request, settings: CardSettings, isGroup: boolean): Request {
  const by = request.outcome && ASKER[settings.language].id;
  if (request.kind === 'questions' || showsDetail(settings, isGroup)) return { ...request, by };
  // Where no chat shows the command, it is allowed in OpenClaw's dashboard, which names nobody.
  return showsDetail(settings, false) ? { ...request, by, isForwarded: true } : request;
}

export const withRequestsAsShown = (script: Script, settings: CardSettings, isGroup: boolean): Script => ({
  ...script,
  events: script.events.map(({ at, event }) => ({
    at,
    event:
      event.type === 'request' ? { ...event, request: asShown(event.request, settings, isGroup) } : event,
  })),
});

/** An approver who has it in their direct chat is notified by that. */
export const needsNotice = (request: Request): boolean =>
  request.kind === 'questions' || !request.isForwarded;
