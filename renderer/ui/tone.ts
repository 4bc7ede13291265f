/** Picks a pair of colours in theme.css. Always shown with words and an icon too. */
export type Tone = 'neutral' | 'info' | 'good' | 'warn' | 'bad';
