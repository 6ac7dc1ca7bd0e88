"""The report as a Word document, whose styles and numbers adapt when it is pasted into a paper."""

from datetime import UTC, datetime
from io import BytesIO

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor
from docx.text.paragraph import Paragraph as WordParagraph

from logit_desktop.jobs import Job, Progress
from logit_desktop.messages import DISCLAIMER
from logit_desktop.report.document.content import (
    MARGIN,
    PAGE_HEIGHT,
    PAGE_WIDTH,
    TEXT_WIDTH,
    Block,
    Bullet,
    Figure,
    Formula,
    Heading,
    Paragraph,
    Report,
    Table,
)
from logit_desktop.report.document.markup import TEMPLATES
from logit_desktop.report.document.panels import panels
from logit_desktop.report.drawing import Drawing, Drawings

# In points: the size, and the space before and after.
_STYLES = {
    "Normal": (10, 0, 7),
    "Title": (18, 0, 4),
    "Subtitle": (9, 0, 6),
    "Heading 1": (13, 16, 5),
    "Heading 2": (11, 14, 4),
    "List Bullet": (10, 0, 4),
    "Caption": (9, 12, 4),
    "Footer": (8, 0, 0),
    "Equation": (10, 0, 4),
    "Figure": (10, 12, 0),
    "Table Text": (9, 1.5, 1.5),
    "Table Note": (8, 3, 8),
}
# Word's limit for a property of the document.
MOST_IN_PROPERTY = 255


def as_word(report: Report, drawings: Drawings) -> Job[bytes]:
    document = _blank_document(report.title)
    document.add_paragraph(report.title, "Title")
    document.add_paragraph(f"{report.subtitle} {DISCLAIMER}", "Subtitle")
    for share, block in report.with_shares_done():
        yield Progress("Writing the report", share)
        match block:
            case Heading():
                document.add_heading(block.text, block.level)
            case Paragraph():
                paragraph = document.add_paragraph()
                for part in block.parts:
                    if isinstance(part, str):
                        paragraph.add_run(part)
                    else:
                        _add_reference(paragraph, report, part)
            case Bullet():
                document.add_paragraph(block.text, "List Bullet")
            case Formula():
                document.add_paragraph(block.text, "Equation")
            case Table():
                _add_table(document, report, block)
            case Figure():
                _add_figure(document, report, block, drawings[block])
    document.save(content := BytesIO())
    return content.getvalue()


def _blank_document(title: str) -> Document:
    document = docx.Document()
    about = document.core_properties
    about.title, about.author, about.comments = title[:MOST_IN_PROPERTY], "", DISCLAIMER
    about.created = about.modified = datetime.now(UTC)
    # Or Word opens it in the compatibility mode of Word 2010.
    for mode in document.settings.element.xpath(".//*[@w:name='compatibilityMode']"):
        mode.set(qn("w:val"), "15")
    _set_styles(document)
    page = document.sections[0]
    page.page_width, page.page_height = Mm(PAGE_WIDTH), Mm(PAGE_HEIGHT)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(MARGIN)
    page.footer_distance = Mm(MARGIN / 2)
    footer = page.footer.paragraphs[0]
    footer.add_run(f"{DISCLAIMER}\tPage ")
    _add_field(footer, "PAGE", "1")
    footer.add_run(" of ")
    _add_field(footer, "NUMPAGES", "1")
    return document


def _set_styles(document: Document) -> None:
    styles = document.styles
    for name, (size, before, after) in _STYLES.items():
        if name not in styles:
            styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Normal"]
        style = styles[name]
        # The template's theme fonts would win over the one that is named.
        for inherited in style.element.xpath("w:rPr | w:pPr/w:pBdr | w:pPr/w:contextualSpacing"):
            inherited.getparent().remove(inherited)
        style.font.name, style.font.size = "Arial", Pt(size)
        style.font.bold = name.startswith(("Title", "Heading"))
        spacing = style.paragraph_format
        spacing.space_before, spacing.space_after = Pt(before), Pt(after)
        spacing.line_spacing, spacing.widow_control = 1.15 if size == 10 else 1.0, True
    for name in ("Subtitle", "Footer"):
        styles[name].font.color.rgb = RGBColor(85, 85, 85)
    equation, figure, footer = (
        styles[n].paragraph_format for n in ("Equation", "Figure", "Footer")
    )
    equation.left_indent, equation.first_line_indent = Mm(10), Mm(-5)
    figure.alignment, figure.keep_with_next = WD_ALIGN_PARAGRAPH.CENTER, True
    footer.tab_stops.clear_all()
    footer.tab_stops.add_tab_stop(Mm(TEXT_WIDTH), WD_TAB_ALIGNMENT.RIGHT)
    styles["Caption"].paragraph_format.keep_together = True


def _add_field(
    paragraph: WordParagraph, code: str, shown: str, is_bold: bool | None = None
) -> None:
    """Text that Word keeps up to date."""
    field = OxmlElement("w:fldSimple", {qn("w:instr"): code})
    run = paragraph.add_run(shown)
    run.bold = is_bold
    run.element.addprevious(field)
    field.append(run.element)


def _bookmark(report: Report, block: Block) -> str:
    return f"_Ref{report.labels[block].replace(' ', '')}"


def _add_reference(paragraph: WordParagraph, report: Report, block: Block) -> None:
    _add_field(
        paragraph, rf"REF {_bookmark(report, block)} \h \* MERGEFORMAT", report.labels[block]
    )


def _add_caption(document: Document, report: Report, block: Table | Figure) -> WordParagraph:
    kind, number = report.labels[block].split()
    caption, place = document.add_paragraph(style="Caption"), str(report.blocks.index(block))
    marks = {qn("w:id"): place, qn("w:name"): _bookmark(report, block)}
    first = caption.add_run(f"{kind} ", "Strong")
    _add_field(caption, rf"SEQ {kind} \* ARABIC", number, is_bold=True)
    last = caption.add_run(".", "Strong")
    first.element.addprevious(OxmlElement("w:bookmarkStart", marks))
    last.element.addprevious(OxmlElement("w:bookmarkEnd", {qn("w:id"): place}))
    caption.add_run(f" {block.caption}")
    return caption


def _add_table(document: Document, report: Report, table: Table) -> None:
    parts = panels(table.grid)
    for panel in parts:
        if panel is parts[0]:
            caption = _add_caption(document, report, table)
        else:
            caption = document.add_paragraph(style="Caption")
            _add_reference(caption, report, table)
            caption.add_run(", continued.")
        caption.paragraph_format.keep_with_next = True
        markup = TEMPLATES.get_template("word_table.xml").render(
            panel=panel,
            widths=[Mm(share * TEXT_WIDTH).twips for share in panel.shares],
            caption=table.caption[:MOST_IN_PROPERTY],
            has_note=bool(table.note) and panel is parts[-1],
        )
        caption._element.addnext(parse_xml(markup))
    # Word wants a paragraph after a table, even an empty one.
    document.add_paragraph(table.note, "Table Note")


def _add_figure(document: Document, report: Report, figure: Figure, drawing: Drawing) -> None:
    run = document.add_paragraph(style="Figure").add_run()
    run.add_picture(BytesIO(drawing.png), Mm(drawing.width), Mm(drawing.height))
    (about,) = run.element.xpath(".//wp:docPr")
    about.set("descr", figure.description)
    _add_caption(document, report, figure).paragraph_format.space_before = Pt(4)
