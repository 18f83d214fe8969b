/** Each live part as the server sent it, before anyone typed in it or opened it. */
const sent = new WeakMap<Element, string>();

/** Call after anything has been added to the page. */
export function prepare(): void {
  for (const part of document.querySelectorAll("[data-live] > *")) if (!sent.has(part)) sent.set(part, part.outerHTML);
  for (const styled of document.querySelectorAll<HTMLElement>("[data-style]")) {
    styled.style.cssText = styled.dataset.style ?? "";
  }
}

/** Parts that have not changed are left alone, and so keep their focus and their half-written text. */
function update(region: Element, fresh: Element): void {
  const spare = [...region.children];
  const wanted = [...fresh.children].map((part) => {
    const html = part.outerHTML;
    const index = spare.findIndex((old) => sent.get(old) === html);
    return index < 0 ? part : spare.splice(index, 1)[0];
  });
  for (const old of spare) old.remove();
  for (const [index, part] of wanted.entries()) {
    if (region.children[index] !== part) region.insertBefore(part, region.children[index] ?? null);
  }
}

/** Returns the stamp of the page that was fetched, if one had to be. */
export async function refreshRegions(everything: boolean): Promise<string | undefined> {
  const regions = document.querySelectorAll(everything ? "[data-live]" : '[data-live]:not([data-live="everything"])');
  if (regions.length === 0) return undefined;
  const response = await fetch(location.href);
  if (response.redirected) location.assign(response.url);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const region of regions) {
    const fresh = page.getElementById(region.id);
    if (fresh) update(region, fresh);
  }
  prepare();
  return page.body.dataset.stamp;
}
