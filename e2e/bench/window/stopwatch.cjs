// Runs the Electron entry that BENCH_ENTRY names, and says "painted" once BENCH_SELECTOR is on the screen.
const { app } = require('electron');

const painted = `new Promise((resolve) => {
  const look = () => {
    if (document.querySelector(${JSON.stringify(process.env.BENCH_SELECTOR)})) setTimeout(resolve);
    else requestAnimationFrame(look);
  };
  requestAnimationFrame(look);
})`;

app.once('web-contents-created', (_, contents) => {
  contents.once('dom-ready', async () => {
    await contents.mainFrame.executeJavaScript(painted);
    console.log('painted');
    app.quit();
  });
});

require(process.env.BENCH_ENTRY);
