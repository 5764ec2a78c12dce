description: printf copies plain text, characters and literal strings, with widths and precisions.
rule: c:printf-format-string
requires: opencl >= 1.2
source: |
  kernel void escapes() { printf("a \"b\" \\ \x41\102\n"); }
  kernel void characters() { printf("[%c] [%3c] [%-3c] [%c]\n", 'a', 'b', 'c', 256 + 'd'); }
  kernel void strings() { printf("[%s] [%s]\n", "one", "two" " joined"); }
  kernel void empty_string() { printf("[%s]\n", ""); }
  kernel void string_widths() { printf("[%6s] [%-6s] [%.2s] [%5.1s]\n", "abc", "abc", "abc", "abc"); }
  kernel void spare_arguments() { printf("%d\n", 1, 2, 3); }
cases:
  - name: escapes
    run: escapes()
    stdout: |
      a "b" \ AB
  - name: characters
    run: characters()
    stdout: |
      [a] [  b] [c  ] [d]
  - name: strings
    run: strings()
    stdout: |
      [one] [two joined]
  - name: empty-string
    run: empty_string()
    stdout: |
      []
  - name: string-widths
    run: string_widths()
    stdout: |
      [   abc] [abc   ] [ab] [    a]
  - name: spare-arguments
    run: spare_arguments()
    stdout: |
      1
