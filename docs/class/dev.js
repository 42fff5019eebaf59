function hanoi(n, source, spare, target) {
  if (n === 0) return;
  hanoi(n - 1, source, target, spare);
  console.log(`${source} -> ${target}`);
  hanoi(n - 1, spare, source, target);
}

hanoi(Number(require("fs").readFileSync(0, "utf8")), "A", "C", "B");
