// Foundry's windows and dialogs.

function frame(tag, { id, classes, window, position }) {
  const element = document.createElement(tag);
  if (id) element.id = id;
  element.classList.add("application", ...classes);
  for (const [side, pixels] of Object.entries(position)) element.style[side] = `${pixels}px`;
  element.innerHTML = '<header></header><div class="window-content"></div>';
  element.firstChild.textContent = window.title;
  return document.body.appendChild(element);
}

export class ApplicationV2 {
  rendered = false;

  async render({ force } = {}) {
    if (!force && !this.rendered) return this;
    const result = await this._renderHTML();
    this.element ??= frame("div", this.constructor.DEFAULT_OPTIONS);
    this._replaceHTML(result, this.element.lastChild);
    this.rendered = true;
    return this;
  }
}

export class DialogV2 {
  static wait({ content, buttons, render, ...options }) {
    if (content.tagName !== "DIV" || content.attributes.length) throw new Error("Not a bare div");
    const dialog = frame("dialog", options);
    const form = dialog.lastChild.appendChild(document.createElement("form"));
    // Foundry keeps only the markup, so listeners and properties are lost.
    form.innerHTML = content.innerHTML;
    dialog.showModal();
    render?.(new Event("render"), { element: dialog });
    return new Promise((resolve) => {
      dialog.onclose = () => resolve(null);
      for (const { label, callback } of buttons) {
        const button = form.appendChild(document.createElement("button"));
        button.textContent = label;
        button.onclick = (event) => {
          event.preventDefault();
          resolve(callback(event, button));
        };
      }
    }).finally(() => dialog.remove());
  }
}
