appId: org.patchcourt.console
productName: Patchcourt
icon: src-renderer/public/icon.png
directories:
  output: release
publish: null

files:
  - dist/**
  # Electron uses version 13, whose prebuilt binary needs neither its sources nor a rebuild.
  - '!**/node_modules/better-sqlite3-node20/**'
  - '!**/node_modules/better-sqlite3/{deps,src}/**'
  # Some libraries depend on type declarations, and ship source maps.
  - '!**/node_modules/@types/**'
  - '!**/node_modules/**/*.map'
npmRebuild: false
asarUnpack:
  - '**/*.node'

# The inspector's fuse stays on, because Playwright needs it to test the package.
electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  grantFileProtocolExtraPrivileges: false
  onlyLoadAppFromAsar: true
  # Changing a fuse breaks the signature without which macOS on Arm starts nothing.
  resetAdHocDarwinSignature: true

linux:
  target: [AppImage, tar.gz]
  category: Development
  executableName: patchcourt-console
mac:
  target: [dmg, zip]
  category: public.app-category.developer-tools
win:
  target: [nsis, zip]
nsis:
  oneClick: false
  allowToChangeInstallationDirectory: true
