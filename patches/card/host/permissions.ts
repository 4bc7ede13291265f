// Whom OpenClaw would obey. This decides only which buttons show and who is told: OpenClaw checks each click itself.
import type { Account, Config, Sdk } from '../contract/host-types';
import { fields } from '../contract/values';

/** Each is sent a card, and every call is metered. */
const MOST_APPROVERS = 5;

const idsIn = (list: unknown): string[] =>
  (Array.isArray(list) ? list : []).map((entry) => String(entry).split(':').at(-1)?.trim() ?? '');
const openIdsIn = (list: unknown) => idsIn(list).filter((id) => id.startsWith('ou_'));

export class Permissions {
  constructor(
    private readonly cfg: Config,
    private readonly account: Account,
    private readonly sdk: Sdk,
  ) {}

  /** In the group with this id, or else in the person's direct chat. */
  mayCommand(person: string, groupId?: string): boolean {
    const { accountId, config } = this.account;
    const listed = idsIn(
      fields(config?.groups?.[groupId ?? ''] ?? config?.groups?.['*']).allowFrom ?? config?.allowFrom,
    );
    const ctx = {
      Provider: 'feishu',
      Surface: 'feishu',
      AccountId: accountId,
      SenderId: person,
      From: `feishu:${person}`,
      ChatType: groupId ? 'group' : 'direct',
    };
    // The plugin takes commands from anyone whom it lets into a direct chat.
    const commandAuthorized = !groupId || listed.includes('*') || listed.includes(person);
    return (
      this.sdk.resolveCommandAuthorization?.({ ctx, cfg: this.cfg, commandAuthorized }).isAuthorizedSender ??
      false
    );
  }

  /** Where the account names people, they alone approve. Otherwise anyone who may give commands does. */
  mayApprove(person: string, groupId?: string): boolean {
    const named = openIdsIn(this.account.config?.allowFrom);
    return named.length > 0 ? named.includes(person) : this.mayCommand(person, groupId);
  }

  /** Those whom the config names. */
  approvers(): string[] {
    const { ownerAllowFrom, allowFrom } = fields(this.cfg.commands);
    const lists = [
      this.account.config?.allowFrom,
      ownerAllowFrom,
      fields(allowFrom).feishu,
      fields(allowFrom)['*'],
    ];
    return [...new Set(lists.flatMap(openIdsIn))]
      .filter((id) => this.mayApprove(id))
      .slice(0, MOST_APPROVERS);
  }
}
