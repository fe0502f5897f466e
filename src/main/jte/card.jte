@import furlong.output.Block
@import furlong.output.Page
@import furlong.output.Text
@param Page page
@param Block.Card card
<article class="card">
<h3>${page.text(card.title())}</h3>
<p class="gains">
@for(String gain : card.gains())
  <span>${page.text(gain)}</span>
@endfor
<small>${page.text(card.basis())}</small>
</p>
<div>
<p>${page.text(card.text())}
@for(String url : card.links())
  @if(Text.link(url) != null)
    <a href="${url}">${page.text(Block.Card.linkText(url))}</a>
  @endif
@endfor
</p>
@for(Block.Card.Step step : card.steps())
  <p class="step"><small>${page.text(step.purpose())}</small> <span class="command"><code>${page.places().command(step.command())}</code></span></p>
@endfor
</div>
</article>
