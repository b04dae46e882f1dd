// Making elements. Text always goes in as text, and a picture is an image, in which no script can run.

export const $ = (name) => document.getElementById(`referee-${name}`);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function image(svg, alt) {
  return element("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt, draggable: false });
}

export function picture(svg) {
  const title = new DOMParser().parseFromString(svg, "image/svg+xml").querySelector("title");
  return image(svg, title.textContent);
}
