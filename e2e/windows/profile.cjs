// Wine sets these from its registry, over any that it is given.
const profile = process.env.FPM_PROFILE;
Object.assign(process.env, {
  USERPROFILE: profile,
  APPDATA: `${profile}\\AppData\\Roaming`,
  LOCALAPPDATA: `${profile}\\AppData\\Local`,
});
delete process.env.HOME;
process.chdir(profile);
