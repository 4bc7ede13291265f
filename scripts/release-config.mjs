// electron-builder.yml, with the addresses of the repository whose workflow is making the release.
const { GITHUB_SERVER_URL, GITHUB_REPOSITORY } = process.env;
if (!GITHUB_SERVER_URL || !GITHUB_REPOSITORY) throw new Error('Set GITHUB_SERVER_URL and GITHUB_REPOSITORY.');

const homepage = `${GITHUB_SERVER_URL}/${GITHUB_REPOSITORY}`;
const downloadPage = `${homepage}/releases/latest`;

export default {
  extends: './electron-builder.yml',
  extraMetadata: { homepage, downloadPage },
  publish: { provider: 'generic', url: `${downloadPage}/download` },
};
