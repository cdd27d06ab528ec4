version: "2"
linters:
  default: standard
  enable: [bodyclose, errorlint, gocritic, misspell, nolintlint, revive, testifylint, unconvert, unparam, usestdlibvars]
  settings:
    errcheck:
      exclude-functions:
        # Nothing can be done about these, or a later Flush reports them.
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
        - (*bufio.Writer).Write
        - (*bufio.Writer).WriteByte
        - (*bufio.Writer).WriteString
  exclusions:
    rules:
      - linters: [errcheck]
        source: "^\\s*defer "
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
