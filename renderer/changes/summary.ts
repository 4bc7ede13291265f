// What is said above a diff.
import { sentences, text, type Text } from '../../app/common/text';
import { formatNumber } from '../../app/common/typed-number';
import type { OutlinePart } from './outline';

/** What a diff shows: an install that is yet to come, one that was made, or what was edited after it. */
export type Subject = 'planned' | 'installed' | 'edit';

export const lineCount = (count: number): Text =>
  text(`${formatNumber(count)} ${count === 1 ? 'line' : 'lines'}`, `${formatNumber(count)} 行`);

export const totalOf = (parts: OutlinePart[]): { added: number; removed: number } => ({
  added: parts.reduce((sum, { added }) => sum + added, 0),
  removed: parts.reduce((sum, { removed }) => sum + removed, 0),
});

export function headline(subject: Subject, outline: OutlinePart[]): Text {
  const total = totalOf(outline);
  const [added, removed] = [lineCount(total.added), lineCount(total.removed)];
  const onlyAdds = total.removed === 0;
  switch (subject) {
    case 'planned':
      return onlyAdds
        ? text(
            `Installing adds ${added.en} to one file, and changes no existing line.`,
            `安装会在一个文件中添加 ${added.zh}，不改动其中任何现有内容。`,
          )
        : text(
            `Installing adds ${added.en} to one file, and removes ${removed.en}.`,
            `安装会在一个文件中添加 ${added.zh}，删除 ${removed.zh}。`,
          );
    case 'installed':
      return onlyAdds
        ? text(
            `Installing added ${added.en} to one file, and changed none that were there.`,
            `安装时在一个文件中添加了 ${added.zh}，未改动其中任何原有内容。`,
          )
        : text(
            `Installing added ${added.en} to one file, and removed ${removed.en}.`,
            `安装时在一个文件中添加了 ${added.zh}，删除了 ${removed.zh}。`,
          );
    case 'edit':
      return text(
        `Since the card was installed, someone has added ${added.en} and removed ${removed.en}.`,
        `安装卡片后，有人添加了 ${added.zh}，删除了 ${removed.zh}。`,
      );
  }
}

const NOTES: Record<Subject, Text> = {
  planned: text(
    'The file is backed up first. OpenClaw’s settings, your chats and your keys are not touched.',
    '该文件会先备份。OpenClaw 的设置、聊天记录和密钥都不会被改动。',
  ),
  installed: text('Roll back undoes exactly this.', '回滚会原样撤销这些改动。'),
  edit: text('This compares the file with what this app wrote.', '这里对比的是当前文件与本应用写入的内容。'),
};
const ONLY_THE_PATCH = text(
  'Only the earlier patch changes, and none of the plugin’s own lines.',
  '只替换之前的补丁，不改动插件原有的任何一行。',
);

const ofLibraries = (count: number) =>
  text(
    `Of these, ${formatNumber(count)} are third-party libraries.`,
    `其中 ${formatNumber(count)} 行是第三方库。`,
  );

export function note(subject: Subject, outline: OutlinePart[]): Text {
  const of = (...kinds: OutlinePart['kind'][]) => outline.filter(({ kind }) => kinds.includes(kind));
  const libraryLines = totalOf(of('library', 'licences')).added;
  if (totalOf(outline).removed === 0)
    return libraryLines > 0 ? sentences(ofLibraries(libraryLines), NOTES[subject]) : NOTES[subject];
  const replacesPatch = subject === 'planned' && of('plugin', 'pack').length === 0;
  return replacesPatch ? sentences(ONLY_THE_PATCH, NOTES.planned) : NOTES[subject];
}
