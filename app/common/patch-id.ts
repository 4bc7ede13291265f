/** A patch's id is this, for the live card, or else the id of an imported pack. Stored in `state.json`. */
export const OUR_PATCH = 'us';
