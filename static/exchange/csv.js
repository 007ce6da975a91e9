import { request } from "../ui/api.js";
import { download } from "../ui/download.js";

/** Saves rows through the server's one CSV writer. @param {string} name @param {string[]} header @param {(string | number | null)[][]} rows */
export async function downloadCsv(name, header, rows) {
  download(name, await (await request("api/csv", { header, rows })).blob());
}
