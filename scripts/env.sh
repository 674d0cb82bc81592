# Sourced from the project's root by the other scripts: prefers the Deno that scripts/setup fetched.
PATH="$PWD/.tools/bin:$PATH"
DENO_NO_UPDATE_CHECK=1
export PATH DENO_NO_UPDATE_CHECK
