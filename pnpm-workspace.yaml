packages:
  - packages/*
  - apps/*
  - examples/kiro-adapter
  - tests
engineStrict: true
allowBuilds:
  esbuild: false
