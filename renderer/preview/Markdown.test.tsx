import { renderToStaticMarkup } from 'react-dom/server';
import { expect, it } from 'vitest';
import { ASKER } from '../../patches/card/mockup/preview';
import { escapeAnswer, escapeText, personTag } from '../../patches/card/view/escape';
import { Markdown } from './Markdown';

const html = (source) =>
  renderToStaticMarkup(<Markdown source={source} />).replace(/^<div[^>]*>|<\/div>$/g, '');

it('draws the Markdown that the card uses', () => {
  expect(html("> **a**\n\n- `b`\n\n<font color='grey'>c</font>")).toBe(
    '<blockquote><p><strong>a</strong></p></blockquote><ul><li><code>b</code></li></ul><p><span class="muted">c</span></p>',
  );
});

it('draws the card’s tag for a person as their name, and no other tag', () => {
  const tag = personTag(ASKER.en.id);
  expect(html(`✓ ${tag} · a`)).toBe('<p>✓ <span class="chat-link">You</span> · a</p>');
  for (const other of [escapeText(tag), tag.replaceAll('person', 'at'), tag.replace('</person>', '')])
    expect(html(`✓ ${other}`)).toMatch(/^<p>✓ &lt;.*ou_you/);
});

it('shows what the card escaped as it was written', () => {
  expect(html(escapeText('**a** _b_ [c](d) https://e'))).toBe('<p>**a** _b_ [c](d) https://e</p>');
});

it('draws bold beside Chinese marks, and a product and a range as they were written', () => {
  expect(html(escapeAnswer('**提醒：**单价*数量*折扣，3~5天或7~9天')).replaceAll('\u200b', '')).toBe(
    '<p><strong>提醒：</strong>单价*数量*折扣，3~5天或7~9天</p>',
  );
});

it.each(['<img src=x>', '<script>1</script>', '![a](b)', '[a](b)', 'https://example.com'])(
  'makes nothing that loads or leads anywhere of %s',
  (source) => expect(html(source)).not.toMatch(/<(?!\/?(p|span)\b)/),
);
