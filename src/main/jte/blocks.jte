@import furlong.output.Block
@import furlong.output.Chart
@import furlong.output.Page
@import furlong.output.Table
@import java.util.List
@param Page page
@param List<Block> blocks
@for(Block block : page.first(Page.opened(blocks)))
  @if(block instanceof Block.Heading heading)
    <h2>${page.text(heading.text())}</h2>
  @elseif(block instanceof Block.Paragraph paragraph)
    <p>${page.text(paragraph.text())}</p>
  @elseif(block instanceof Block.Bullets bullets)
    @template.bullets(page = page, items = bullets.items())
  @elseif(block instanceof Block.Code code)
    <pre class="${code.command() ? "command" : null}">@for(String line : code.text().lines().toList())<code>${code.command() ? page.places().command(line) : page.text(line)}</code>@endfor</pre>
  @elseif(block instanceof Block.Details details)
    <details>
    <summary>${page.text(details.summary())}</summary>
    @template.blocks(page = page, blocks = details.blocks())
    </details>
  @elseif(block instanceof Block.Figures figures)
    @template.figures(page = page, figures = figures)
  @elseif(block instanceof Block.Card card)
    @template.card(page = page, card = card)
  @elseif(block instanceof Table table)
    @template.table(page = page, table = table)
  @elseif(block instanceof Chart chart)
    @template.chart(page = page, chart = chart)
  @endif
@endfor
@template.aside(text = page.leftOut(Page.opened(blocks), "part"))
