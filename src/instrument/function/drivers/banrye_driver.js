// The driver of a function in JavaScript. See ../mod.rs.
function banryeCall(entry, [owner, [name, codes, returned, changed], methods, asserts32Bits]) {
  // A result with more nodes has a cycle.
  const MOST_NODES = 1e6;
  const fieldsOf = (node) => ("left" in node ? ["left", "right"] : ["next"]);
  let nodes;
  const argument = (value, code) => {
    if (!/[lt]$/.test(code)) return value;
    if (typeof value === "number") {
      returned = returned.replace("t", "n");
      return nodes.find((it) => it && it.val === value);
    }
    if (code[0] === "[") return value.map((it) => argument(it, code.slice(1)));
    nodes = value.map((it) => (it === null ? null : new (code === "l" ? ListNode : TreeNode)(it)));
    let next = 1;
    for (const node of nodes.filter(Boolean)) {
      for (const field of fieldsOf(node)) node[field] = nodes[next++] || null;
    }
    return nodes[0] || null;
  };
  const encode = (value, code) => {
    if (code === "v") return "null";
    if (code === "n") return String(value ? value.val : null);
    if (code === "b") return String(Boolean(value));
    if (code === "f" && Number.isInteger(value)) return value.toFixed(1);
    if (value === null || value === undefined) return code === "l" || code === "t" ? "[]" : "null";
    if (typeof value !== "object") return typeof value === "string" ? JSON.stringify(value) : String(value);
    if (value[Symbol.iterator]) return `[${Array.from(value, (it) => encode(it, code.slice(1)))}]`;
    if (!("val" in value)) return JSON.stringify(value);
    const nodes = [value];
    for (const node of nodes) {
      if (node) nodes.push(...fieldsOf(node).map((field) => node[field]));
      if (nodes.length > 2 * MOST_NODES) throw new Error("the nodes of the result form a cycle");
    }
    while (!nodes[nodes.length - 1]) nodes.pop();
    return encode(nodes.map((it) => it && it.val), "");
  };
  const all = (values, codes) => values.map((it, at) => argument(it, codes[at]));
  const lines = require("fs").readFileSync(0, "utf8").trim().split("\n");
  const values = lines.map((line) => JSON.parse(line));
  let answer;
  if (methods.length) {
    const [calls, lists] = values;
    const instance = new entry(...all(lists[0], codes));
    const call = (called, at) => {
      const [, codes, returned] = methods.find((it) => it[0] === called);
      return encode(instance[called](...all(lists[at + 1], codes)), returned);
    };
    answer = `[${["null", ...calls.slice(1).map(call)]}]`;
  } else {
    const given = all(values, codes);
    const value = owner ? new entry()[name](...given) : entry(...given);
    if (asserts32Bits && Number.isInteger(value)) require("assert")(value === (value | 0), "the answer has to fit in 32 bits");
    answer = changed < 0 ? encode(value, returned) : encode(given[changed], codes[changed]);
  }
  console.log("\x1e%s", answer);
}
