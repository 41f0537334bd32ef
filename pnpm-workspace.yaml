packages:
  - packages/*
  - apps/*
  - examples/kiro-adapter
engineStrict: true
allowBuilds:
  esbuild: false
