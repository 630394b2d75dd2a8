# An installation finds its own data from any folder, wherever it has been moved to.
. "$top_srcdir/tests/common.sh"

sunnyboy --headless --frames 20 --screenshot expected.bmp >expected

stage=$top_builddir/tests/stage
moved="$scratch/mes jeux préférés 100%"
cp -R "$stage" "$moved"
export LD_LIBRARY_PATH="$moved${TEST_LIBDIR#"$stage"}"
mkdir "autre dossier à part"
cd "autre dossier à part"
ln -s "$moved${TEST_BINDIR#"$stage"}/sunnyboy" link

./link --headless --frames 20 --screenshot é.bmp >found || fail "the moved game does not run"
cmp found ../expected || fail "it plays differently"
cmp é.bmp ../expected.bmp || fail "it looks different"

rm "$moved${TEST_DATADIR#"$stage"}"/vg3obj/*.bmp
./link --headless --frames 20 --screenshot é.bmp >found 2>error && fail "it used another's pictures"
grep -q "$moved.*\.bmp" error || fail "the message lacks the path: $(cat error)"
