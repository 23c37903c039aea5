// The table of all cells. Only one page of rows is in the document, so that its size does not matter.
"use strict";
(() => {
  const PAGE = 30;
  // A column is {name, axis}. A row has an entry for each: a text, or [text, the number to sort by].
  const { columns, rows } = JSON.parse(document.getElementById("cell-data").textContent);
  const [table, filters, search, clear, status, previous, next] =
    ["table", "filters", "search", "clear", "status", "previous", "next"].map((name) => document.getElementById(`cell-${name}`));
  const text = (entry) => (Array.isArray(entry) ? entry[0] : entry);
  const isText = ({ name, axis }) => axis || name === "baseline";
  const { compare } = new Intl.Collator("en", { numeric: true });
  // The search is by the values of the axes: "256" must not find a time of 256 ns.
  const names = new Map(rows.map((row) => [row, row.filter((_, column) => columns[column].axis).join(" ").toLowerCase()]));
  const selects = new Map();
  let shown = rows;
  let first = 0;

  function draw() {
    const body = document.createElement("tbody");
    for (const row of shown.slice(first, first + PAGE)) {
      const line = body.insertRow();
      row.forEach((entry, column) => {
        const cell = line.insertCell();
        Object.assign(cell, { textContent: text(entry), className: isText(columns[column]) ? "label" : "" });
        cell.dataset.heading = columns[column].name;
        cell.toggleAttribute("data-name", columns[column].axis);
      });
    }
    table.tBodies[0].replaceWith(body);
    const last = Math.min(first + PAGE, shown.length);
    status.textContent = shown.length ? `${first + 1} to ${last} of ${shown.length}` : "No cell matches";
    previous.disabled = first === 0;
    next.disabled = last === shown.length;
  }

  function filter() {
    const words = search.value.toLowerCase().split(/\s+/);
    const wanted = [...selects].map(([column, { value }]) => [column, value]).filter(([, value]) => value !== "");
    shown = rows.filter((row) =>
      wanted.every(([column, value]) => row[column] === value) && words.every((word) => names.get(row).includes(word)));
    first = 0;
    draw();
  }

  function sort(column, heading) {
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    rows.sort(({ [column]: a }, { [column]: b }) => {
      if (a === "" || b === "") return (a === "") - (b === ""); // empty entries come last both ways
      return sign * (Array.isArray(a) ? a[1] - b[1] : compare(a, b));
    });
    filter();
  }

  function addFilter(name, column) {
    const values = [...new Set(rows.map((row) => row[column]))].filter(Boolean).sort(compare);
    if (values.length < 2) return;
    const select = document.createElement("select");
    select.name = name;
    select.append(new Option("all", ""), ...values.map((value) => new Option(value, value)));
    selects.set(column, select);
    filters.insertBefore(document.createElement("label"), clear).append(name, select);
  }

  columns.forEach(({ name, axis }, column) => {
    const heading = table.tHead.rows[0].appendChild(document.createElement("th"));
    heading.className = isText({ name, axis }) ? "label" : "";
    heading.appendChild(document.createElement("button")).textContent = name;
    heading.addEventListener("click", () => sort(column, heading));
    if (axis) addFilter(name, column);
  });
  // As the macro `fit` of parts.html has it.
  const longestWord = (texts) => texts.join(" ").split(" ").reduce((most, word) => Math.max(most, word.length), 0);
  const widths = columns.map(({ name }, column) => 2 + longestWord([name, ...rows.map((row) => text(row[column]))]));
  table.classList.toggle("past-paper", widths.reduce((sum, width) => sum + width) > 115);
  filters.addEventListener("input", filter);
  filters.addEventListener("submit", (event) => event.preventDefault());
  clear.addEventListener("click", () => {
    filters.reset();
    filter();
  });
  // After Back, a browser restores the controls' values and sends no input event. A page that it kept whole needs nothing.
  window.addEventListener("pageshow", ({ persisted }) => persisted || setTimeout(filter));
  for (const [button, step] of [[previous, -PAGE], [next, PAGE]]) {
    button.addEventListener("click", () => {
      first += step;
      draw();
    });
  }
  draw();
})();
