// The images of one turn's answer: uploaded for the card, and not sent a second time as media.
import type { ImageReader, ReplyPayload, WorkspaceImage } from '../contract/host-types';
import { filled } from '../contract/values';
import { imageAddressesIn } from '../view/markdown/images';
import type { Api } from './api';
import type { Journal } from './journal';

/** For each turn. */
export const MAX_IMAGES = 8;
/** The answer waits no longer for its images. */
export const IMAGE_WAIT_MS = 8000;
const KEPT_MEDIA = 50;

type CopyTest = WorkspaceImage['isCopiedAt'];

async function someOf<T>(items: Iterable<T>, test: (item: T) => Promise<boolean>): Promise<boolean> {
  for (const item of items) if (await test(item)) return true;
  return false;
}

export class AnswerImages {
  /** By address. Changes only during `upload`, so that a closed card never lays out differently. */
  readonly keys = new Map<string, string>();
  private readonly tried = new Set<string>();
  private readonly copyTests = new Map<string, CopyTest>();
  /** The media that the plugin has been given. */
  private sent: string[] = [];

  constructor(
    private readonly channel: { api: Api; journal: Journal },
    private readonly read: ImageReader,
  ) {}

  /** Gives a key to each image of the answer that can have one in time. Never rejects. */
  async upload(answer: string): Promise<void> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isAwaited = true;
    try {
      const addresses = imageAddressesIn(answer).filter((address) => !this.tried.has(address));
      const uploads = addresses.slice(0, MAX_IMAGES - this.tried.size).map((address) => {
        this.tried.add(address);
        return this.uploadOne(address, () => isAwaited);
      });
      if (uploads.length === 0) return;
      const late = new Promise((resolve) => (timer = setTimeout(resolve, IMAGE_WAIT_MS)));
      await Promise.race([Promise.allSettled(uploads), late]);
    } catch (error) {
      this.channel.journal.fault(error);
    } finally {
      isAwaited = false;
      clearTimeout(timer);
    }
  }

  /** What the plugin should send of a reply, given the Markdown that the chat's cards hold. Nothing, if they show it all. */
  async unshown(payload: ReplyPayload, onCards: string): Promise<ReplyPayload | undefined> {
    const media = [...new Set([payload.mediaUrl, ...(payload.mediaUrls ?? [])])].flatMap(
      (url) => filled(url) ?? [],
    );
    const shown = [...this.copyTests].filter(([key]) => onCards.includes(`](${key})`));
    const rest: string[] = [];
    for (const url of media) if (!(await someOf(shown, ([, isCopiedAt]) => isCopiedAt(url)))) rest.push(url);
    this.sent = [...this.sent, ...rest].slice(-KEPT_MEDIA);
    if (rest.length === media.length) return payload;
    return rest.length > 0 || payload.text ? { ...payload, mediaUrl: rest[0], mediaUrls: rest } : undefined;
  }

  private async uploadOne(address: string, isAwaited: () => boolean): Promise<void> {
    const { api, journal } = this.channel;
    const image = await this.read(address);
    if (!image || (await someOf(this.sent, image.isCopiedAt)) || !isAwaited()) return;
    const result = await api.call(() => ({
      method: 'POST',
      route: '/im/v1/images',
      headers: { 'Content-Type': 'multipart/form-data' },
      data: { image_type: 'message', image: image.bytes },
    }));
    if (!result.ok) return journal.mention('an image could not be uploaded, and shows as text', result);
    const key = filled(result.data.image_key);
    if (!key || !isAwaited()) return;
    this.keys.set(address, key);
    this.copyTests.set(key, image.isCopiedAt);
  }
}
