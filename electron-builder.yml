# See docs/releasing.md, which also lists the variables that switch signing on.
appId: app.feishu-patch-manager
copyright: Copyright © The Feishu Patch Manager authors
artifactName: ${name}-${version}-${os}-${arch}.${ext}
icon: icons/icon.png
directories:
  output: release
  buildResources: icons
# No feed, and so no "Check for updates". The release workflow builds with scripts/release-config.mjs, which has one.
publish: null
# The default's runtime needs FUSE 2, which current distributions lack, and its desktop entry turns the sandbox off.
toolsets:
  appimage: 1.0.3

# Every dependency is bundled into dist/.
npmRebuild: false
files:
  - dist/*/**
  - patches/{payload.js,MANIFEST.json,HISTORY.json}
# The manager takes these from real files: a plain Node, which runs some of them, cannot read inside the archive.
asarUnpack:
  - dist/{rehearsal,remote,skill}/*
  - patches/*
extraResources:
  - LICENSE
  - from: dist/THIRD-PARTY-NOTICES.txt
    to: THIRD-PARTY-NOTICES.txt
electronLanguages: [en, en-US, zh_CN, zh-CN, zh_TW, zh-TW]

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  # Apple silicon will not run a binary whose signature the fuses have broken.
  resetAdHocDarwinSignature: true

win:
  target:
    - target: nsis
      arch: [x64]
nsis:
  oneClick: true
  perMachine: false
  packElevateHelper: false

mac:
  category: public.app-category.utilities
  hardenedRuntime: true
  minimumSystemVersion: '13.0'
  target:
    - target: dmg
      arch: [x64, arm64]

linux:
  category: Utility
  executableName: feishu-patch-manager
  maintainer: The Feishu Patch Manager authors
  synopsis: One live Feishu card for each OpenClaw turn
  target: [AppImage, deb, tar.gz]
  desktop:
    entry:
      Name[zh_CN]: 飞书补丁管理器
