/**
 * Tesseract as people use it on a screenshot: twice the size, in its mode for sparse text. Gives a function that reads
 * the picture, so that enlarging it is not timed.
 */
export async function plainTesseract(sandbox, png, languages = "eng") {
  const enlarged = `${sandbox.dir}/enlarged.pgm`;
  await sandbox.witness(["convert", png, "-resize", "200%", "-depth", "8", enlarged]);
  return async () => {
    const argv = ["tesseract", enlarged, "-", "-l", languages, "--psm", "11", "tsv"];
    const rows = (await sandbox.witness(argv, { env: { OMP_THREAD_LIMIT: "1" } })).split("\n").map((row) =>
      row.split("\t")
    );
    return rows.filter(([level]) => level === "5").map((row) => {
      const [x, y, width, height] = row.slice(6, 10).map((value) => Number(value) / 2);
      return { text: row[11], box: { x, y, width, height } };
    });
  };
}
