@import furlong.output.Block
@import furlong.output.Chart
@import furlong.output.Page
@import furlong.output.Table
@import furlong.output.Text
@import java.util.List
@param Page page
@param List<Block> blocks
@for(Block block : page.first(Page.opened(blocks)))
  @if(block instanceof Block.Heading heading)
    <h2>${Page.text(heading.text())}</h2>
  @elseif(block instanceof Block.Paragraph paragraph)
    <p>${Page.text(paragraph.text())}</p>
  @elseif(block instanceof Block.Bullets bullets)
    @template.bullets(page = page, items = bullets.items())
  @elseif(block instanceof Block.Code code)
    <pre>@for(String line : code.text().lines().toList())<code>${code.exact() ? Text.printable(line) : Page.text(line)}</code>@endfor</pre>
  @elseif(block instanceof Block.Details details)
    <details>
    <summary>${Page.text(details.summary())}</summary>
    @template.blocks(page = page, blocks = details.blocks())
    </details>
  @elseif(block instanceof Block.Figures figures)
    @template.figures(figures = figures)
  @elseif(block instanceof Block.Card card)
    @template.card(card = card)
  @elseif(block instanceof Table table)
    @template.table(page = page, table = table)
  @elseif(block instanceof Chart chart)
    @template.chart(page = page, chart = chart)
  @endif
@endfor
@template.aside(text = page.leftOut(Page.opened(blocks), "part"))
