@import furlong.output.Axis
@import furlong.output.Chart
@import furlong.output.Drawing
@import furlong.output.Page
@import furlong.output.Text
@param Page page
@param Drawing drawing
!{var lane = drawing.lane();}
<div class="lane">
<span class="label">${page.text(lane.label())}@if(lane.y() != null) <small>↑ ${page.text(lane.y().title())}</small>@endif</span>
<span class="figure">${page.text(lane.figure())}</span>
<svg width="100%" height="${drawing.height()}" role="group" aria-label="${page.text(lane.label())}">
@for(Axis.Tick tick : drawing.axis().shownTicks())
  <line class="grid" x1="${drawing.x(tick.value())}" x2="${drawing.x(tick.value())}" y2="100%"></line>
@endfor
@if(lane.y() != null)
  @for(Axis.Tick tick : lane.y().shownTicks())
    <line class="grid" x2="100%" y1="${drawing.y(tick.value())}" y2="${drawing.y(tick.value())}"></line>
    <text x="-8" y="${drawing.y(tick.value()) + 4}" text-anchor="end">${page.text(tick.label())}</text>
  @endfor
@endif
@for(Chart.Mark mark : drawing.marks())
  @if(mark instanceof Chart.Dot dot)
    !{String url = Text.link(dot.url());}
    <%-- Thousands of dots would be thousands of tab stops; a table has the same links. --%>
    @if(url != null)
      <a href="${url}" tabindex="-1"><title>${page.text(dot.title())}</title>@template.dot(drawing = drawing, dot = dot)</a>
    @else
      <g><title>${page.text(dot.title())}</title>@template.dot(drawing = drawing, dot = dot)</g>
    @endif
  @elseif(mark instanceof Chart.Bar bar)
    <svg class="bar ${Drawing.colour(bar.series())}" x="${drawing.x(Math.min(bar.from(), bar.to()))}" y="5" width="${drawing.width(bar)}" height="18"><title>${page.text(bar.title())}</title><rect width="100%" height="18"></rect><rect width="100%" height="18" fill="${Drawing.pattern(bar.series())}"></rect></svg>
  @elseif(mark instanceof Chart.Line line)
    <line class="line ${Drawing.colour(line.series())}" x1="${drawing.x(line.x1())}" y1="${drawing.y(line.y1())}" x2="${drawing.x(line.x2())}" y2="${drawing.y(line.y2())}"></line>
  @elseif(mark instanceof Chart.Rule rule)
    <line class="rule" x1="${drawing.x(rule.x())}" x2="${drawing.x(rule.x())}" y2="100%"><title>${page.text(rule.title())}</title></line>
  @endif
@endfor
@for(Drawing.Placed label : drawing.labels(page.places()))
  <text class="name" x="${Drawing.percent(label.share())}" dx="${label.leftwards() ? -10 : 10}" y="${label.y() + 4}" text-anchor="${label.leftwards() ? "end" : "start"}">${label.text()}</text>
@endfor
</svg>
</div>
