# The languages that dicast knows. docs/languages.md explains the keys, and how to add your own.
version: 1
languages:
  cpp20:
    name: C++20
    family: cpp
    aliases: [cpp, c++, c++20]
    extensions: [.cpp, .cc, .cxx, .c++, .C]
    driver: c
    toolchain: &gxx
      find: [g++]
      reads: &gcc-reads
        - "{prefix}/bin"
        - "{prefix}/include"
        - "{prefix}/lib"
        - "{prefix}/lib64"
        - "{prefix}/libexec"
        - "{prefix}/x86_64-*"
        - "{prefix}/aarch64-*"
      install: apt install g++
    flags: [-std=gnu++2a, -O2, -pipe]
    # Each is used if it works here. A static program starts twice as fast, and gold links it twice as fast.
    optionalFlags: [-static, -fuse-ld=gold, -s]
    compile: [["{tool}", "{flags}", -o, main, "{sources}", -lpthread, -lm]]
    run: ["{program}/main"]
    outOfMemory: std::bad_alloc
    otherStandards: [cpp14, cpp98]
  cpp98:
    {
      extends: cpp20,
      name: C++98,
      aliases: [c++98, cpp03],
      flags: [-std=gnu++98, -O2, -pipe],
      otherStandards: [cpp14, cpp20],
    }
  cpp11:
    { extends: cpp20, name: C++11, aliases: [c++11], flags: [-std=gnu++11, -O2, -pipe], otherStandards: [cpp20, cpp98] }
  cpp14:
    { extends: cpp20, name: C++14, aliases: [c++14], flags: [-std=gnu++14, -O2, -pipe], otherStandards: [cpp20, cpp98] }
  cpp17:
    {
      extends: cpp20,
      name: C++17,
      aliases: [c++17],
      flags: [-std=gnu++17, -O2, -pipe],
      otherStandards: [cpp20, cpp14, cpp98],
    }
  cpp23: { extends: cpp20, name: C++23, aliases: [c++23], flags: [-std=gnu++2b, -O2, -pipe] }

  c:
    extends: cpp20
    name: C
    family: c
    extensions: [.c]
    toolchain: { find: [gcc], reads: *gcc-reads, install: apt install gcc }
    flags: [-std=gnu17, -O2, -pipe]
    otherStandards: []

  typescript:
    name: TypeScript
    family: typescript
    aliases: [ts]
    extensions: [.ts, .mts, .cts]
    driver: script
    # The Node that runs dicast runs the solution.
    toolchain: { find: [], install: it comes with dicast }
    outOfMemory: JavaScript heap out of memory|Array buffer allocation failed|Fatal process out of memory
    minMemory: 64MB
  javascript:
    { extends: typescript, name: JavaScript, family: javascript, aliases: [js, node], extensions: [.js, .mjs, .cjs] }

  python:
    name: Python
    family: python
    aliases: [py, python3, cpython]
    extensions: [.py, .py3]
    driver: python
    toolchain:
      find: [python3, python]
      locate: &python-locate
        args: [-I, -c, "import sys; print(sys.executable, sys.prefix + '/pyvenv.cfg', *sys.path, sep='\\n')"]
      selectedBy: &pyenv [$PYENV_VERSION, .python-version, $PYENV_ROOT/version, ~/.pyenv/version]
      reads: ["{prefix}/lib", "{prefix}/lib64", /etc/python3*]
      install: apt install python3
    # compile() lets bytes of the wrong encoding pass in a comment, which running the file does not.
    compile:
      - [
          "{tool}",
          -I,
          -S,
          -c,
          "import sys\nsys.tracebacklimit = 0\nfor f in sys.argv[1:]:\n b = open(f, 'rb').read()\n compile(b, f, 'exec')\n if max(b, default=0) > 127: __import__('tokenize').open(f).read()",
          "{sources}",
        ]
    run: ["{tool}", -B, -s, "{skipSite}", "{program}/{main}"]
    # A fixed hash seed makes a run repeatable.
    env: { PYTHONUTF8: "1", PYTHONHASHSEED: "0", OPENBLAS_NUM_THREADS: "1" }
    outOfMemory: MemoryError
    minMemory: 16MB
  pypy:
    extends: python
    name: PyPy
    aliases: [pypy3]
    toolchain:
      find: [pypy3, pypy]
      locate: *python-locate
      selectedBy: *pyenv
      reads: ["{prefix}/bin", "{prefix}/lib"]
      install: apt install pypy3
    # Left alone, PyPy sizes its nursery by the processor's cache, which can be larger than the limit.
    compileEnv: { PYPY_GC_NURSERY: 4MB }
    env: { PYTHONUTF8: "1", PYTHONHASHSEED: "0", PYPY_GC_NURSERY: 4MB, PYPY_GC_MAX: "{heapMB}MB" }
    outOfMemory: MemoryError|using too much memory, aborting
    runtimeMemory: 56MB
    minMemory: 96MB

  java:
    name: Java
    family: java
    extensions: [.java]
    driver: java
    toolchain:
      find: [javac]
      locate:
        { args: [-J-XshowSettings:properties, -version], pattern: 'java\.home = (.*?)(?:/jre)?$', append: /bin/java }
      version: [-version]
      selectedBy: [$JAVA_HOME, .java-version]
      reads: ["{prefix}", /etc/java*, /usr/share/java*, /usr/share/tzdb*]
      install: apt install default-jdk-headless
    flags:
      [
        -J-XX:+IgnoreUnrecognizedVMOptions,
        -J-XX:+UseSerialGC,
        -J-XX:TieredStopAtLevel=1,
        -J-XX:-UsePerfData,
        -J-Xss64m,
        -J-Xmx1g,
        -encoding,
        UTF-8,
        -proc:none,
        -XDstringConcat=inline,
      ]
    # An archive of javac's own classes takes a third off each compilation.
    prepare:
      files:
        {
          Warm.java: 'import java.util.*; class Warm { void f() { for (int x : new ArrayList<Integer>()) new Thread(() -> System.out.println(x + "")); } }',
        }
      command: ["{prefix}/bin/javac", "{flags}", -J-XX:ArchiveClassesAtExit=javac.jsa, Warm.java]
      optional: true
    compile:
      [
        [
          "{prefix}/bin/javac",
          "{flags}",
          "-J-XX:SharedArchiveFile={prepared}/javac.jsa",
          -J-Xlog:disable,
          -d,
          .,
          "{sources}",
        ],
      ]
    run:
      - "{tool}"
      - -XX:+IgnoreUnrecognizedVMOptions
      - -XX:+UseSerialGC
      - -XX:-UsePerfData
      - -XX:ActiveProcessorCount=2
      - -XX:NewRatio=11
      # Otherwise running out in a thread, where deep recursion is usually run, would end with status 0.
      - -XX:+ExitOnOutOfMemoryError
      - -XX:+DisplayVMOutputToStderr
      - -Xlog:disable
      - -Xss{stackMB}m
      - -Xms{heapMB}m
      - -Xmx{heapMB}m
      - -Dfile.encoding=UTF-8
      - -DONLINE_JUDGE=true
      - -cp
      - "{program}"
      - "{main}"
    env: { LC_ALL: C.UTF-8 }
    outOfMemory: java\.lang\.OutOfMemoryError
    minMemory: 64MB
    runtimeMemory: 40MB

  rust:
    name: Rust
    family: rust
    aliases: [rs]
    extensions: [.rs]
    toolchain:
      find: [rustc]
      locate: { args: [--print, sysroot], append: /bin/rustc }
      selectedBy:
        [$RUSTUP_TOOLCHAIN, rust-toolchain, rust-toolchain.toml, $RUSTUP_HOME/settings.toml, ~/.rustup/settings.toml]
      reads: ["{prefix}/bin", "{prefix}/lib"]
      install: apt install rustc, or use rustup
    flags: [--edition, "2021", -O, -C, strip=debuginfo, --crate-name, main]
    compile: [["{tool}", "{flags}", -o, main, "{source}"]]
    run: ["{program}/main"]
    outOfMemory: memory allocation of \d+ bytes failed

  go:
    name: Go
    family: go
    aliases: [golang]
    extensions: [.go]
    toolchain:
      find: [go]
      locate: { args: [env, GOROOT], append: /bin/go }
      version: [version]
      reads: ["{prefix}", /usr/share/go*]
      install: apt install golang-go
    # `go build` would need a writable cache that every submission shares. So the standard library is built once, and
    # programs are compiled and linked against that.
    prepare:
      command: ["{tool}", list, -export, -f, "{{if .Export}}packagefile {{.ImportPath}}={{.Export}}{{end}}", std]
      output: importcfg
    compile:
      - ["{tool}", tool, compile, -p, main, -complete, -importcfg, "{prepared}/importcfg", -o, main.o, "{sources}"]
      - ["{tool}", tool, link, -s, -w, -importcfg, "{prepared}/importcfg", -o, main, main.o]
    compileEnv:
      { GOROOT: "{prefix}", GOCACHE: "{folder}/.cache", GOTOOLCHAIN: local, GOFLAGS: -buildvcs=false, CGO_ENABLED: "0" }
    run: ["{program}/main"]
    env: { GOMAXPROCS: "1", GOMEMLIMIT: "{heapMB}MiB" }
    outOfMemory: "runtime: out of memory|goroutine stack exceeds"
    runtimeMemory: 8MB
    minMemory: 16MB

  pascal:
    name: Pascal
    family: pascal
    aliases: [pas, fpc]
    extensions: [.pas, .pp]
    toolchain:
      find: [fpc]
      version: [-iV]
      reads: ["{prefix}/bin", "{prefix}/lib", /etc/fpc*]
      install: apt install fp-compiler
    flags: [-O2, -Sg, -XS, -gl, -v0ew, -l-]
    compile: [["{tool}", "{flags}", -omain, "{source}"]]
    run: ["{program}/main"]
    outOfMemory: Runtime error 203|EOutOfMemory
  delphi: { extends: pascal, name: Delphi, extensions: [.dpr], flags: [-Mdelphi, -O2, -Sg, -XS, -gl, -v0ew, -l-] }
