// What gives a provider's token or webhook away, as parts of patterns.
const { raw } = String;

/** Prefixes that providers give their tokens, as gitleaks, TruffleHog and OpenClaw's own log list them. */
export const PREFIXES = [
  // Models and search
  raw`sk[-_]|[rp]k_(?:live|test)_|gsk_|xai-|pplx-|hf_|r8_|nvapi-|tvly-|jina_|fw_|pcsk_|lsv2_|bce-v3/|ms-(?=[\da-f]{8}-)|app-(?=\w{24}\b)`,
  // Code and packages
  raw`gh[pousr]_|github_pat_|gl(?:pat|dt|rt|ptt|cbt|oas)-|npm_|pypi-|dckr_pat_|ATATT|sq[apu]_|pat_`,
  // Clouds
  raw`A[KS]IA|AIza|ya29\.|GOCSPX-|LTAI|AKID|AKLT|AKTP|ALTAK|JDC_|HPUA|STS\.|do[opr]_v1_|hv[sb]\.|dp\.(?:st|pt)\.|dapi|sbp_|glsa_|glc_|tskey-`,
  // Chat, mail and other services
  raw`xox[a-z]-|xapp-|[tu]-(?=[\w.]{30})|SEC(?=[\da-f]{40})|SCT\d|SG\.|whsec_|shp(?:at|ss|ca)_|ntn_|secret_|lin_api_|PMAK-|sntry[su]_|figd_|AGE-SECRET-KEY-`,
].join('|');

/** Whoever knows the rest of such an address can post to it. */
export const WEBHOOKS = [
  raw`/open-apis/bot/(?:v2/)?hook/|/(?:webhook/event|trigger-webhook)/`,
  raw`/webhook/(?:send|upload_media)\?key=`,
  raw`hooks\.slack\.com/\w{1,12}/|discord(?:app)?\.com/api/webhooks/|/IncomingWebhook/|api\.day\.app/`,
].join('|');
