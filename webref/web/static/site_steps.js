// Adds, moves and removes the rows of a site's steps. Without it the form has three spare rows.
{
  const box = document.querySelector("#steps");
  const list = box.querySelector("ol");
  const blank = list.lastElementChild.cloneNode(true);
  const isBlank = (row) => [...row.querySelectorAll("input:not([type=checkbox])")].every((one) => !one.value);

  const renumber = () => {
    [...list.children].forEach((row, number) => {
      for (const field of row.querySelectorAll("[name]")) field.name = field.name.replace(/\d+/, number);
    });
    for (const button of box.querySelectorAll("[data-step]")) button.hidden = false;
    box.querySelector("[data-step=add]").disabled = list.children.length >= Number(box.dataset.most);
  };

  box.addEventListener("click", ({ target }) => {
    const row = target.closest("li");
    if (target.dataset.step === "add") {
      list.append(blank.cloneNode(true));
      list.lastElementChild.querySelector("select").focus();
    } else if (target.dataset.step === "up") {
      row.previousElementSibling?.before(row);
      target.focus();
    } else if (target.dataset.step === "remove") {
      row.remove();
      box.querySelector("[data-step=add]").focus();
    }
    renumber();
  });

  [...list.children].slice(1).filter(isBlank).forEach((row) => row.remove());
  renumber();
}
