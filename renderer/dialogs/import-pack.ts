import { text } from '../../app/common/text';
import { MAX_ZIP_BYTES } from '../../app/common/limits';
import type { Pack, Problem, Result } from '../../app/manager/api';
import { TOO_LARGE } from '../bridge/http';
import { bridge } from '../state/manager';
import type { PackSource } from '../state/store';

const UNREADABLE: Problem = {
  code: 'bad-pack',
  subject: {},
  what: text('That cannot be read.', '无法读取所选内容。'),
  next: text('Choose the patch pack’s own zip file or folder.', '请选择补丁包本身的 zip 文件或文件夹。'),
  action: 'none',
  changed: false,
};

const base64Of = (file: Blob) =>
  new Promise<string | null>((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () =>
      resolve(typeof reader.result === 'string' ? (reader.result.split(',')[1] ?? '') : null);
    reader.readAsDataURL(file);
  });

/** A browser tells no page where a folder is, so the folder travels as a zip. */
async function zipOf(files: File[]): Promise<File> {
  const { zipSync } = await import('fflate');
  const read = async (file: File) =>
    [file.webkitRelativePath, new Uint8Array(await file.arrayBuffer())] as const;
  const zip = zipSync(Object.fromEntries(await Promise.all(files.map(read))), { level: 0 });
  return new File([new Uint8Array(zip)], files[0]?.webkitRelativePath.split('/')[0] ?? '');
}

/** A pack that was cloned has its whole history beside it. */
const isPartOfPack = ({ webkitRelativePath }: File) => !/\/(\.git|node_modules)\//.test(webkitRelativePath);

/** Without consent the pack is only read and verified. */
export async function importPack(source: PackSource, consent: boolean): Promise<Result<Pack>> {
  if (typeof source === 'string') return bridge.call('importPack', { path: source, consent });
  const files = [source].flat().filter(isPartOfPack);
  if (files.reduce((total, { size }) => total + size, 0) > MAX_ZIP_BYTES)
    return { ok: false, problem: { ...TOO_LARGE, changed: false } };
  const zip = Array.isArray(source) ? await zipOf(files).catch(() => null) : source;
  const zipBase64 = zip && (await base64Of(zip));
  if (!zip || zipBase64 === null) return { ok: false, problem: UNREADABLE };
  return bridge.call('importPack', { name: zip.name, zipBase64, consent });
}
