// Messages for each thing that can be wrong with a patch pack. Each ends the sentence "This patch pack cannot be used:".
import { MIB } from '../../common/read';
import { text, type Text } from '../../common/text';
import type { ManifestRule, PackFault } from '../../engine/refusal';

const inMib = (bytes: number) => `${bytes / MIB} MiB`;
const ofZip = (en: string, zh: string) => text(`the zip cannot be used: ${en}`, `zip 文件${zh}`);
const ofPatch = (version: string, en: string, zh: string) =>
  text(`the patch for ${version} ${en}`, `${version} 版的补丁${zh}`);

const RULES: Record<ManifestRule, Text> = {
  missing: text('is missing', '缺失'),
  type: text('is of the wrong type', '类型不对'),
  schema: text('must be 1', '必须是 1'),
  hash: text('must be a SHA-256 in hex', '必须是十六进制的 SHA-256'),
  version: text('must be a version number', '必须是版本号'),
  length: text('is too long', '太长'),
};

export function describePackFault(fault: PackFault): Text {
  switch (fault.kind) {
    case 'unreadable':
      return text(
        `${fault.file} cannot be read (${fault.systemCode})`,
        `${fault.file} 无法读取（${fault.systemCode}）`,
      );
    case 'too-large':
      return text(
        `${fault.file} is larger than ${inMib(fault.maxBytes)}`,
        `${fault.file} 超过 ${inMib(fault.maxBytes)}`,
      );
    case 'link':
      return text(
        `${fault.file} is a link, or is reached through one`,
        `${fault.file} 是链接，或位于链接之下`,
      );
    case 'zip-damaged':
      return text('it is not a zip file, or it is damaged', '它不是 zip 文件，或已损坏');
    case 'zip-encrypted':
      return ofZip('it is locked with a password', '设有密码');
    case 'zip-too-large':
      return ofZip(`it is larger than ${inMib(fault.maxBytes)}`, `超过 ${inMib(fault.maxBytes)}`);
    case 'zip-unpacks-too-large':
      return ofZip(`it unpacks to more than ${inMib(fault.maxBytes)}`, `解压后超过 ${inMib(fault.maxBytes)}`);
    case 'zip-too-many-entries':
      return ofZip(`it has more than ${fault.max} entries`, `中的条目超过 ${fault.max} 个`);
    case 'no-manifest':
      return text('it has no patches/MANIFEST.json', '其中没有 patches/MANIFEST.json');
    case 'manifest-not-json':
      return text('MANIFEST.json is not JSON', 'MANIFEST.json 不是有效的 JSON');
    case 'manifest-invalid':
      return text(
        `in MANIFEST.json, ${fault.key ?? 'the top level'}: ${RULES[fault.rule].en}`,
        `MANIFEST.json 的${fault.key ? ` ${fault.key} ` : '内容'}${RULES[fault.rule].zh}`,
      );
    case 'no-builds':
      return text('MANIFEST.json lists no supported build', 'MANIFEST.json 没有列出任何受支持的版本');
    case 'outside': {
      const shown = JSON.stringify(fault.file);
      return text(`the path ${shown} leads outside the pack`, `路径 ${shown} 指向补丁包之外`);
    }
    case 'missing':
      return text(`${fault.file} is missing`, `缺少 ${fault.file}`);
    case 'wrong-hash':
      return text(
        `${fault.file} does not have the hash that MANIFEST.json gives${fault.hasCrlf ? '; its line endings look converted to CRLF' : ''}`,
        `${fault.file} 的指纹与 MANIFEST.json 中的不一致${fault.hasCrlf ? '，它的换行符似乎被转换过' : ''}`,
      );
    case 'not-a-diff':
      return text(`${fault.file} is not a unified diff of one file`, `${fault.file} 不是针对单个文件的补丁`);
    case 'changes-nothing':
      return ofPatch(fault.version, 'changes nothing', '没有任何改动');
    case 'does-not-fit':
      return ofPatch(
        fault.version,
        'was altered, or does not fit the bundle line for line',
        '被改动过，或与插件文件不符',
      );
    case 'wrong-result':
      return ofPatch(
        fault.version,
        'does not give the hash that the pack promises',
        '应用后的指纹与补丁包声明的不一致',
      );
    case 'does-not-parse':
      return ofPatch(fault.version, 'gives code that does not parse', '应用后的代码有语法错误');
  }
}
