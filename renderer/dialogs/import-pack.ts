import { MAX_ZIP_BYTES } from '../../app/common/limits';
import type { Pack, Problem, Result } from '../../app/manager/api';
import { TOO_LARGE } from '../bridge/http';
import { text } from '../language/text';
import { bridge } from '../state/manager';
import type { PackSource } from '../state/store';

const UNREADABLE: Problem = {
  code: 'bad-pack',
  subject: {},
  what: text('That file cannot be read.', '无法读取该文件。'),
  next: text('Choose the patch pack’s own zip file.', '请选择补丁包本身的 zip 文件。'),
  action: 'none',
  changed: false,
};

const base64Of = (file: File) =>
  new Promise<string | null>((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () =>
      resolve(typeof reader.result === 'string' ? (reader.result.split(',')[1] ?? '') : null);
    reader.readAsDataURL(file);
  });

/** Without consent the pack is only read and verified. */
export async function importPack(source: PackSource, consent: boolean): Promise<Result<Pack>> {
  if (typeof source === 'string') return bridge.call('importPack', { path: source, consent });
  if (source.size > MAX_ZIP_BYTES) return { ok: false, problem: { ...TOO_LARGE, changed: false } };
  const zipBase64 = await base64Of(source);
  if (zipBase64 === null) return { ok: false, problem: UNREADABLE };
  return bridge.call('importPack', { name: source.name, zipBase64, consent });
}
